import { typeOf } from '@tessera-ecs/core/internal';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from './headcount.wgsl.ts';

/** The count is first, so that a copy or a clear can set it on the GPU. */
export const LITTER_UNIFORMS = /* @__PURE__ */ defineStruct({ count: 'u32', capacity: 'u32', serial: 'u32' });

/** Statements for a kernel with `litter`, `headcount` and `members`, which find the `slot` of the newborn `i`. */
export const FIND_FREE_SLOT = /* wgsl */ `
  if (i >= min(litter.count, litter.capacity - headcount.count)) { return; }
  let slot = members[headcount.count + i];`;

export const enrolKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'enrol a litter',
  uniforms: { litter: LITTER_UNIFORMS },
  bindings: { headcount: ['read_write', 'Tessera_Headcount'] },
  code:
    HEADCOUNT_STRUCT +
    eachThread(/* wgsl */ `
  if (i > 0u) { return; }
  let born = min(litter.count, litter.capacity - headcount.count);
  headcount.refused += min(litter.count - born, 0xffffffffu - headcount.refused);
  headcount.count += born;`),
}));

export const zeroNewbornsKernel = /* @__PURE__ */ defineKernel((stride: number) => ({
  label: 'zero a litter',
  uniforms: { litter: LITTER_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    members: ['read', 'array<u32>'],
    column: ['read_write', `array<${typeOf('u', stride)}>`],
  },
  code: HEADCOUNT_STRUCT + eachThread(`${FIND_FREE_SLOT}\n  column[slot] = ${typeOf('u', stride)}();`),
}));
