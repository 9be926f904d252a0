import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES } from './entries.wgsl.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/** Sorts each bucket by slot, so that sums over neighbours round the same way every time. */
export const orderKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'order',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    unordered: ['read', ENTRIES],
    places: ['read', 'array<vec2u>'],
    starts: ['read', 'array<u32>'],
    entries: ['read_write', ENTRIES],
  },
  code:
    HEADCOUNT_STRUCT +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let entry = unordered[i];
  let bucket = places[entry.w].x;
  var place = i;
  if (bucket < tessera_grid.buckets) {
    place = starts[bucket];
    let end = starts[bucket + 1u];
    for (var k = place; k < end; k++) { place += u32(unordered[k].w < entry.w); }
  }
  entries[place] = entry;`),
}));
