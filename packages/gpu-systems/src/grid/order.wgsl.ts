import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachGroup, eachThread, type KernelSource, WORKGROUP_SIZE } from '../device/kernel.ts';
import type { Space } from './buckets.ts';
import { ENTRIES } from './entries.wgsl.ts';
import { locateCode } from './spaces/spaces.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/** Comparing all with all is quickest for a usual bucket. A fuller one is sorted in runs this long, and then merged. */
export const RUN = 512;

/** With `cell`, the entries hold cells in place of positions, and those of one cell are sorted by slot. */
export type SortKey = 'slot' | 'cell';

const PRECEDES = {
  slot: 'return a.w < b.w;',
  cell: 'return select(select(select(a.w < b.w, a.z < b.z, a.z != b.z), a.y < b.y, a.y != b.y), a.x < b.x, a.x != b.x);',
};

const BIN_OF = { slot: 'tessera_binAt(tessera_local(bitcast<vec3f>(entry.xyz)))', cell: 'vec3i(entry.xyz)' };

const sorting = (label: string, space: Space, key: SortKey, main: string): KernelSource => ({
  label,
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    source: ['read', ENTRIES],
    places: ['read', 'array<vec2u>'],
    starts: ['read', 'array<u32>'],
    sorted: ['read_write', ENTRIES],
  },
  code: /* wgsl */ `${HEADCOUNT_STRUCT}${locateCode(space)}
fn precedes(a: vec4u, b: vec4u) -> bool { ${PRECEDES[key]} }

// Working it out is quicker than looking it up, but another kernel may have rounded the other way.
fn bucketAt(place: u32, entry: vec4u) -> u32 {
  let likely = tessera_bucket(${BIN_OF[key]});
  if (starts[likely] <= place && place < starts[likely + 1u]) { return likely; }
  return places[entry.w].x;
}

// A bucket cut into parts of this width: the start and the end of the one that holds a place.
fn partAround(place: u32, bucket: u32, width: u32) -> vec2u {
  let start = place - (place - starts[bucket]) % width;
  return vec2u(start, min(start + width, starts[bucket + 1u]));
}
${main}`,
});

/** Sorts each run of each bucket. Sums over neighbours then round the same way every time. */
export const orderKernel = /* @__PURE__ */ defineKernel((space: Space, key: SortKey) =>
  sorting(
    'order',
    space,
    key,
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let entry = source[i];
  let bucket = bucketAt(i, entry);
  var place = i;
  if (bucket < tessera_grid.buckets) {
    let run = partAround(i, bucket, ${RUN}u);
    place = run.x;
    for (var k = run.x; k < run.y; k++) { place += u32(precedes(source[k], entry)); }
  }
  sorted[place] = entry;`),
  ),
);

const merge = (isLast: boolean): string => /* wgsl */ `
fn countPreceding(entry: vec4u, run: vec2u) -> u32 {
  var range = run;
  while (range.x < range.y) {
    let middle = (range.x + range.y) / 2u;
    range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), precedes(source[middle], entry));
  }
  return range.x - run.x;
}

fn mergeWithin(span: vec2u, bucket: u32, thread: u32) {
  let size = starts[bucket + 1u] - starts[bucket];
  if (size <= ${RUN}u) { return; }
  // Each round merges the square root of the number of runs, so that two are always enough.
  let ways = 2u << (firstLeadingBit((size - 1u) / ${RUN}u) / 2u);
  let width = ${RUN}u${isLast ? ' * ways' : ''};
  for (var i = max(span.x, starts[bucket]) + thread; i < min(span.y, starts[bucket + 1u]); i += ${WORKGROUP_SIZE}u) {
    let entry = source[i];
    let merged = partAround(i, bucket, width * ways);
    var place = merged.x;
    for (var run = merged.x; run < merged.y; run += width) {
      place += countPreceding(entry, vec2u(run, min(run + width, merged.y)));
    }
    sorted[place] = entry;
  }
}
${eachGroup(/* wgsl */ `
  let span = min(vec2u(group, group + 1u) * ${RUN}u, vec2u(min(starts[tessera_grid.buckets], headcount.count)));
  if (span.x == span.y) { return; }
  // A bucket that is longer than the span holds one of its ends.
  let ends = vec2u(bucketAt(span.x, source[span.x]), bucketAt(span.y - 1u, source[span.y - 1u]));
  mergeWithin(span, ends.x, thread);
  if (ends.y != ends.x) { mergeWithin(span, ends.y, thread); }`)}`;

/** One of two rounds that merge the runs of a bucket. It takes a workgroup for each `RUN` entries. */
export const mergeKernel = /* @__PURE__ */ defineKernel((space: Space, key: SortKey, isLast: boolean) =>
  sorting('merge', space, key, merge(isLast)),
);
