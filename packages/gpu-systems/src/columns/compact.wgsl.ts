import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { HEADCOUNT_STRUCT } from './headcount.wgsl.ts';

export const COMPACT_UNIFORMS = /* @__PURE__ */ defineStruct({ capacity: 'u32' });

/** Lists the living slots first and the free ones after them. Both stay in order, so a pool is deterministic. */
export const compactKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'compact a pool',
  uniforms: { pool: COMPACT_UNIFORMS },
  bindings: {
    livingBefore: ['read', 'array<u32>'],
    members: ['read_write', 'array<u32>'],
    headcount: ['read_write', 'Tessera_Headcount'],
  },
  code:
    HEADCOUNT_STRUCT +
    eachThread(/* wgsl */ `
  if (i >= pool.capacity) { return; }
  let living = livingBefore[pool.capacity];
  let before = livingBefore[i];
  members[select(living + i - before, before, livingBefore[i + 1u] > before)] = i;
  if (i == 0u) { headcount.count = living; }`),
}));
