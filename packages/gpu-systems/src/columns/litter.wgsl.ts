import { typeOf } from '@tessera-ecs/core/internal';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { CENSUS, CENSUS_STRUCT } from './census.wgsl.ts';

/** The count is first, so that a copy or a clear can set it on the GPU. */
export const LITTER_UNIFORMS = /* @__PURE__ */ defineStruct({ count: 'u32', capacity: 'u32', serial: 'u32' });

/** Statements for a kernel with `litter`, `census` and `members`, which find the `slot` of the newborn `i`. */
export const FIND_FREE_SLOT = /* wgsl */ `
  if (i >= min(litter.count, litter.capacity - census.count)) { return; }
  let slot = members[census.count + i];`;

export const enrolKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'enrol a litter',
  uniforms: { litter: LITTER_UNIFORMS },
  bindings: { census: ['read_write', 'Tessera_Census'] },
  code:
    CENSUS_STRUCT +
    eachThread(/* wgsl */ `
  if (i > 0u) { return; }
  let born = min(litter.count, litter.capacity - census.count);
  census.refused += min(litter.count - born, 0xffffffffu - census.refused);
  census.count += born;`),
}));

export const zeroNewbornsKernel = /* @__PURE__ */ defineKernel((stride: number) => ({
  label: 'zero a litter',
  uniforms: { litter: LITTER_UNIFORMS },
  bindings: {
    census: CENSUS,
    members: ['read', 'array<u32>'],
    column: ['read_write', `array<${typeOf('u', stride)}>`],
  },
  code: CENSUS_STRUCT + eachThread(`${FIND_FREE_SLOT}\n  column[slot] = ${typeOf('u', stride)}();`),
}));
