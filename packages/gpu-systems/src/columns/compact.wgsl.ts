import { defineKernel, eachGroup, eachThread, WORKGROUP_SIZE } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { HEADCOUNT_STRUCT } from './headcount.wgsl.ts';
import { SCAN_GROUP } from './scan.wgsl.ts';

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

/** Up to this capacity a thread's slots fit the bits of one word, and one dispatch does the work of three. */
export const SMALL_POOL = 32 * WORKGROUP_SIZE;

/** The same from the ids alone, with a run of slots for each thread. */
export const compactSmallKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'compact a small pool',
  uniforms: { pool: COMPACT_UNIFORMS },
  bindings: {
    ids: ['read', 'array<u32>'],
    members: ['read_write', 'array<u32>'],
    headcount: ['read_write', 'Tessera_Headcount'],
  },
  code:
    HEADCOUNT_STRUCT +
    SCAN_GROUP +
    eachGroup(/* wgsl */ `
  let length = (pool.capacity + ${WORKGROUP_SIZE - 1}u) / ${WORKGROUP_SIZE}u;
  let first = min(thread * length, pool.capacity);
  let end = min(first + length, pool.capacity);
  var alive = 0u;
  for (var slot = first; slot < end; slot++) { alive |= min(ids[slot], 1u) << (slot - first); }
  let living = scanGroup(thread, countOneBits(alive));
  var before = living.x;
  for (var slot = first; slot < end; slot++) {
    let lives = (alive >> (slot - first)) & 1u;
    members[select(living.y + slot - before, before, lives == 1u)] = slot;
    before += lives;
  }
  if (thread == 0u) { headcount.count = living.y; }`),
}));
