import { typeOf } from '@tessera-ecs/core/internal';
import { CENSUS, CENSUS_STRUCT } from '../columns/census.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES } from './entries.wgsl.ts';

/** Lays a column out in a table's order, so that neighbours are read from adjacent memory. */
export const gatherKernel = /* @__PURE__ */ defineKernel((stride: number) => ({
  label: 'gather',
  bindings: {
    census: CENSUS,
    entries: ['read', ENTRIES],
    column: ['read', `array<${typeOf('u', stride)}>`],
    snapshot: ['read_write', `array<${typeOf('u', stride)}>`],
  },
  code: CENSUS_STRUCT + eachThread(/* wgsl */ `if (i < census.count) { snapshot[i] = column[entries[i].w]; }`),
}));
