import { typeOf } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { FIND_FREE_SLOT, LITTER_UNIFORMS } from '../columns/litter.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

export const SPAWN_UNIFORMS = /* @__PURE__ */ defineStruct({ valuesStart: 'u32' });

/** Fills one column for a litter: from `width` numbers for each particle, or with ids. What is not given is zero. */
export const spawnKernel = /* @__PURE__ */ defineKernel((stride: number, width: number | 'ids') => {
  const field = (k: number): string =>
    width === 'ids' ? 'litter.serial | slot' : k < width ? `values[spawn.valuesStart + i * ${width}u + ${k}u]` : '0u';
  return {
    label: 'spawn',
    uniforms: { litter: LITTER_UNIFORMS, spawn: SPAWN_UNIFORMS },
    bindings: {
      headcount: HEADCOUNT,
      members: ['read', 'array<u32>'],
      values: ['read', 'array<u32>'],
      column: ['read_write', `array<${typeOf('u', stride)}>`],
    },
    code:
      HEADCOUNT_STRUCT +
      eachThread(/* wgsl */ `${FIND_FREE_SLOT}
  column[slot] = ${typeOf('u', stride)}(${Array.from({ length: stride }, (_, k) => field(k)).join(', ')});`),
  };
});
