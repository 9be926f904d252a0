import { defineKernel, eachThread } from '../device/kernel.ts';
import type { Space } from './buckets.ts';
import { isHashed } from './buckets.ts';
import { ENTRIES, leftOutBucket } from './entries.wgsl.ts';
import { locateCode } from './spaces/spaces.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/** Where each figure is in a table's report, in words. The first two are three words each, as in `LEFT_OUT`. */
export const REPORT = { mostLeftOut: 0, leftOut: 3, stored: 6, fullestCell: 7, words: 8 };

/** Up to so many particles in a cell's buckets, one thread can afford to go through them all. */
const MOST_COMPARED = 256;

/** Other cells may share the buckets. A hashed table has a count for each particle, so a crowd can borrow one. */
const COUNT_SHARING_CELL = /* wgsl */ `
    if (crowd > ${MOST_COMPARED}u) {
      let hash = dot(vec3u(cell), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
      let other = (hash >> 4u) % (tessera_grid.buckets - 1u) + 1u;
      crowd = atomicAdd(&counts[(bucket + other) % tessera_grid.buckets], 1u) + 1u;
    } else {
      // The first particle of each cell counts it.
      crowd = 0u;
      for (var k = start; k < end; k++) {
        if (any(tessera_cellAt(bitcast<vec3f>(entries[k].xyz)) != cell)) { continue; }
        if (k < i) { return; }
        crowd++;
      }
    }`;

/** Reports on a filled table. It leaves `counts` dirty. */
export const surveyKernel = /* @__PURE__ */ defineKernel((space: Space) => ({
  label: 'survey',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    entries: ['read', ENTRIES],
    starts: ['read', 'array<u32>'],
    counts: ['read_write', 'array<atomic<u32>>'],
    report: ['read_write', 'array<atomic<u32>>'],
  },
  code:
    locateCode(space) +
    eachThread(/* wgsl */ `
  let stored = starts[tessera_grid.buckets];
  if (i < 3u) {
    atomicStore(&report[${REPORT.leftOut}u + i], starts[tessera_grid.buckets + i + 1u] - starts[tessera_grid.buckets + i]);
    atomicStore(&report[${REPORT.stored}], stored);
  }
  if (i >= starts[${leftOutBucket('outside')}]) { return; }

  let cell = tessera_cellAt(bitcast<vec3f>(entries[i].xyz));
  let bucket = tessera_bucket(cell * tessera_splits());
  var crowd: u32;
  if (i >= stored) {
    crowd = tessera_grid.cap + atomicAdd(&counts[bucket], 1u) + 1u;
  } else {
    let start = starts[bucket];
    let end = starts[bucket + u32(tessera_grid.split)];
    crowd = end - start;${isHashed(space) ? COUNT_SHARING_CELL : ''}
  }
  if (crowd > atomicLoad(&report[${REPORT.fullestCell}])) { atomicMax(&report[${REPORT.fullestCell}], crowd); }`),
}));
