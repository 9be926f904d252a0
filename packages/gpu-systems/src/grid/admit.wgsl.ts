import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES, leftOutBucket } from './entries.wgsl.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/**
 * Counts again from a table of cells that was sorted without the cap, and admits the lowest slots of each.
 * Ranks by arrival will not do where they have to repeat, or where cells share a bucket.
 */
export const admitKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'admit',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    cells: ['read', ENTRIES],
    starts: ['read', 'array<u32>'],
    counts: ['read_write', 'array<atomic<u32>>'],
    places: ['read_write', 'array<vec2u>'],
  },
  code:
    HEADCOUNT_STRUCT +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let entry = cells[i];
  var bucket = places[entry.w].x;
  let cap = tessera_grid.cap;
  if (bucket < tessera_grid.buckets && i - starts[bucket] >= cap && all(cells[i - cap].xyz == entry.xyz)) {
    bucket = ${leftOutBucket('overflow')};
  }
  places[entry.w] = vec2u(bucket, atomicAdd(&counts[bucket], 1u));`),
}));
