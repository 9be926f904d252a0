import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES } from '../grid/entries.wgsl.ts';
import { GRID_UNIFORMS } from '../grid/uniforms.ts';
import { LIST_UNIFORMS, MOST_LARGE } from './layout.wgsl.ts';

/** The largest sizes, as bits, of all and of the ordinary; and the places of the large. */
export const largeStruct = (word: string): string =>
  `struct Large { largest: ${word}, largestOrdinary: ${word}, count: ${word}, places: array<u32, ${MOST_LARGE}> }`;

export const LARGE_BYTES = (3 + MOST_LARGE) * 4;

/** Fills in one tally, and empties the other for the next time. */
export const findLargeKernel = /* @__PURE__ */ defineKernel((lane: number) => ({
  label: 'find the large particles',
  uniforms: { tessera_grid: GRID_UNIFORMS, tessera_lists: LIST_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    starts: ['read', 'array<u32>'],
    plane: ['read', ENTRIES],
    large: ['read_write', 'Large'],
    nextLarge: ['read_write', 'array<u32, 3>'],
  },
  code: `${HEADCOUNT_STRUCT}\n${largeStruct('atomic<u32>')}${eachThread(/* wgsl */ `
  if (i == 0u) { nextLarge = array(0u, 0u, 0u); }
  if (i >= min(headcount.count, starts[tessera_grid.buckets])) { return; }
  // The bits of sizes sort as they do, and those of one that is negative or not finite come last.
  let bits = plane[i][${lane}];
  if (bits >= 0x7f800000u) { return; }
  if (bits > atomicLoad(&large.largest)) { atomicMax(&large.largest, bits); }
  if (bitcast<f32>(bits) > tessera_lists.ordinary) {
    let rank = atomicAdd(&large.count, 1u);
    if (rank < ${MOST_LARGE}u) { large.places[rank] = i; }
  } else if (bits > atomicLoad(&large.largestOrdinary)) {
    atomicMax(&large.largestOrdinary, bits);
  }`)}`,
}));
