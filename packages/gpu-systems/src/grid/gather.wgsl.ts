import { typeOf } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES } from './entries.wgsl.ts';

/** Lays a column out in a table's order, so that neighbours are read from adjacent memory. */
export const gatherKernel = /* @__PURE__ */ defineKernel((stride: number) => ({
  label: 'gather',
  bindings: {
    headcount: HEADCOUNT,
    entries: ['read', ENTRIES],
    column: ['read', `array<${typeOf('u', stride)}>`],
    snapshot: ['read_write', `array<${typeOf('u', stride)}>`],
  },
  code: HEADCOUNT_STRUCT + eachThread(/* wgsl */ `if (i < headcount.count) { snapshot[i] = column[entries[i].w]; }`),
}));
