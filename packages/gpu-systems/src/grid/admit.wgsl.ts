import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import type { Space } from './buckets.ts';
import { ENTRIES, leftOutBucket } from './entries.wgsl.ts';
import { locateCode } from './spaces/spaces.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/**
 * Counts again from a table that was filled without the cap, and admits the lowest slots of each cell.
 * Ranks by arrival will not do where they have to repeat, or where cells share a bucket.
 */
export const admitKernel = /* @__PURE__ */ defineKernel((space: Space) => ({
  label: 'admit',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    entries: ['read', ENTRIES],
    starts: ['read', 'array<u32>'],
    counts: ['read_write', 'array<atomic<u32>>'],
    places: ['read_write', 'array<vec2u>'],
  },
  code:
    HEADCOUNT_STRUCT +
    locateCode(space) +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let entry = entries[i];
  var bucket = places[entry.w].x;
  if (bucket < tessera_grid.buckets) {
    let cell = tessera_cellAt(bitcast<vec3f>(entry.xyz));
    var ahead = 0u;
    for (var k = starts[bucket]; k < starts[bucket + 1u] && ahead < tessera_grid.cap; k++) {
      let rival = entries[k];
      ahead += u32(rival.w < entry.w && all(tessera_cellAt(bitcast<vec3f>(rival.xyz)) == cell));
    }
    if (ahead == tessera_grid.cap) { bucket = ${leftOutBucket('overflow')}; }
  }
  places[entry.w] = vec2u(bucket, atomicAdd(&counts[bucket], 1u));`),
}));
