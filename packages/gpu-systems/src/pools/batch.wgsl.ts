import { CENSUS_STRUCT } from '../columns/census.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

/** `serial` is the bits that every id of the batch has above its slot. */
export const BATCH_FIELDS = { count: 'u32', capacity: 'u32', serial: 'u32' } as const;

export const BATCH_UNIFORMS = /* @__PURE__ */ defineStruct(BATCH_FIELDS);

/** Makes members of the slots that a batch has just filled. */
export const enrolKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'enrol a batch',
  uniforms: { batch: BATCH_UNIFORMS },
  bindings: { census: ['read_write', 'Tessera_Census'] },
  code:
    CENSUS_STRUCT +
    eachThread(/* wgsl */ `
  if (i > 0u) { return; }
  let born = min(batch.count, batch.capacity - census.count);
  census.refused += min(batch.count - born, 0xffffffffu - census.refused);
  census.count += born;`),
}));
