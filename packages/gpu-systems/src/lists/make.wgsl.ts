import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import type { Space } from '../grid/buckets.ts';
import { ENTRIES } from '../grid/entries.wgsl.ts';
import { locateCode, searchCode } from '../grid/spaces/spaces.ts';
import { GRID_UNIFORMS } from '../grid/uniforms.ts';
import { overCandidates } from '../stages/code/loops.wgsl.ts';
import { OFFSET_TO } from '../stages/code/search.wgsl.ts';
import { largeStruct } from './large.wgsl.ts';
import { LAYOUT, LIST_UNIFORMS, MEMBERS_PER_TEAM, MOST_LARGE, TILE } from './layout.wgsl.ts';

/** A particle beside a crowd has few neighbours among many candidates. Past so many it gives its list up. */
const MOST_CANDIDATES = 16_384;

const WRITER = /* wgsl */ `
struct Writer { start: u32, room: u32, words: u32, first: vec4u, open: vec4u }
var<private> list: Writer;
var<private> candidates: u32;

fn append(k: u32) {
  list.open = vec4u(list.open.yzw, k);
  list.words++;
  if (list.words == 4u) {
    list.first = list.open;
  } else if (list.words % 4u == 0u && list.words <= list.room) {
    chunks[list.start + (list.words / 4u - 1u) * ${TILE}u] = list.open;
  }
}

fn isFull() -> bool { return (list.words > list.room) | (candidates > ${MOST_CANDIDATES}u); }

fn tessera_ranges_table(source: u32, buckets: vec4u) -> vec4u {
  let ranges = vec4u(starts[buckets.x], starts[buckets.y], starts[buckets.z], starts[buckets.w]);
  candidates += ranges.y - ranges.x + ranges.w - ranges.z;
  return select(ranges, vec4u(), isFull());
}

fn tessera_entry_table(source: u32, k: u32) -> vec4u { return entries[k]; }

fn tessera_accepts_table(window: Tessera_Window, source: u32, entry: vec4u) -> bool {
  let offset = tessera_offsetTo(window, entry);
  return dot(offset, offset) < window.radiusSquared;
}`;

const sizes = (lane: number): string => /* wgsl */ `
${largeStruct('u32')}
fn sizeAt(k: u32) -> f32 { return bitcast<f32>(plane[k][${lane}]); }

fn isPair(center: vec3f, size: f32, k: u32, entry: vec4u) -> bool {
  return tessera_within(tessera_offset(bitcast<vec3f>(entry.xyz) - center), tessera_listRadius(size, sizeAt(k)));
}

// A search goes only as far as the furthest of the large that it has to find.
fn reachOfLarge(center: vec3f, size: f32, least: f32) -> f32 {
  var reach = least;
  for (var rank = 0u; rank < large.count; rank++) {
    let k = large.places[rank];
    let apart = length(tessera_offset(bitcast<vec3f>(entries[k].xyz) - center));
    if (isPair(center, size, k, entries[k])) { reach = max(reach, 1.001 * apart); }
  }
  return reach;
}

// In the table's order, whatever order they were found in.
fn appendLarge(i: u32, center: vec3f, size: f32) {
  var lowest = 0u;
  while (!isFull()) {
    var next = 0xffffffffu;
    for (var rank = 0u; rank < large.count; rank++) {
      let k = large.places[rank];
      if (k >= lowest && k < next && k != i && isPair(center, size, k, entries[k])) { next = k; }
    }
    if (next == 0xffffffffu) { break; }
    append(next);
    lowest = next + 1u;
  }
}`;

const BEGIN_SIZED = /* wgsl */ `
  let size = sizeAt(i);
  let fewAreLarge = large.count <= ${MOST_LARGE}u;
  let widest = tessera_listRadius(size, bitcast<f32>(large.largest));
  let radius = select(widest, tessera_listRadius(size, bitcast<f32>(large.largestOrdinary)), fewAreLarge);
  let listed = select(0u, large.count, fewAreLarge);
  // All have one or none has, since their ranks are in no fixed order.
  let haveTeams = listed * ${MEMBERS_PER_TEAM}u <= headcount.count;
  if (i == 0u) { chunks[tessera_lists.large].x = select(0u, listed, haveTeams); }
  for (var rank = 0u; rank < listed && size > tessera_lists.ordinary; rank++) {
    if (large.places[rank] != i) { continue; }
    chunks[tessera_lists.large + 1u + rank].x = i;
    chunks[start] = vec4u(select(tessera_FULL, tessera_LARGE, haveTeams), bitcast<u32>(reachOfLarge(center, size, radius)), 0u, 0u);
    return;
  }`;

const BEGIN_EQUAL = /* wgsl */ `
  let radius = tessera_listRadius(0.0, 0.0);
  let widest = radius;`;

const IS_ORDINARY_PAIR =
  '!(fewAreLarge && sizeAt(tessera_k) > tessera_lists.ordinary) && isPair(center, size, tessera_k, tessera_entry)';

/** Lists each member's neighbours, from a fresh table. `sizeLane` is -1 for particles without a size. */
export const makeListsKernel = /* @__PURE__ */ defineKernel((space: Space, sizeLane: number) => {
  const isSized = sizeLane >= 0;
  const { open, close } = overCandidates({ space }, { name: 'table', sets: [] }, false);
  return {
    label: 'make neighbour lists',
    uniforms: { tessera_grid: GRID_UNIFORMS, tessera_lists: LIST_UNIFORMS },
    bindings: {
      headcount: HEADCOUNT,
      starts: ['read', 'array<u32>'],
      entries: ['read', ENTRIES],
      chunks: ['read_write', ENTRIES],
      ...(isSized && { plane: ['read', ENTRIES], large: ['read', 'Large'] }),
    },
    code: [
      HEADCOUNT_STRUCT + locateCode(space) + searchCode(space) + OFFSET_TO + LAYOUT + WRITER,
      isSized ? sizes(sizeLane) : '',
      eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let start = tessera_listStart(i, tessera_lists.chunks);
  list = Writer(start, select(0u, tessera_lists.chunks * 4u, tessera_lists.chunks > 1u), 1u, vec4u(), vec4u());
  let center = bitcast<vec3f>(entries[i].xyz);${isSized ? BEGIN_SIZED : BEGIN_EQUAL}
  if (!isFull()) {
    let tessera_window = tessera_sphere(center, radius);
    ${open}
    if (tessera_k != i${isSized ? ` && ${IS_ORDINARY_PAIR}` : ''}) { append(tessera_k); }
    ${close}
    ${isSized ? 'if (fewAreLarge) { appendLarge(i, center, size); }' : ''}
  }
  if (isFull()) {
    chunks[start] = vec4u(tessera_FULL, bitcast<u32>(widest), 0u, 0u);
    return;
  }
  while (list.words % 4u != 0u) { append(i); }
  chunks[list.start] = vec4u(list.words / 4u, list.first.yzw);`),
    ].join('\n'),
  };
});
