// Two grids over the unit cube, with every size compiled in. Both find the point itself too.

import { type Arrays, createScan, createStep, createStorage, type Step } from './kernels.ts';

/** What a search does for each point `me`. `visit` has `offset` and `squared`, and `finish` has `slot`. */
export interface Work {
  arrays: Arrays;
  begin: string;
  visit: string;
  finish: string;
}

export type PeerGrid = (positions: GPUBuffer, count: number, radius: number, work: Work) => Step[];

const cellFunctions = (cells: number, split: number): string => /* wgsl */ `
  const CELLS = vec3i(${cells * split}, ${cells}, ${cells});
  fn cellAt(point: vec3f) -> vec3i { return clamp(vec3i(point * vec3f(CELLS)), vec3i(), CELLS - 1); }
  fn linear(cell: vec3i) -> u32 { return u32(cell.x + CELLS.x * (cell.y + CELLS.y * cell.z)); }`;

const eachRow = (body: string): string => /* wgsl */ `
  let home = cellAt(me);
  for (var z = max(home.z - 1, 0); z <= min(home.z + 1, CELLS.z - 1); z++) {
    for (var y = max(home.y - 1, 0); y <= min(home.y + 1, CELLS.y - 1); y++) { ${body} }
  }`;

const visitIfNear = (point: string, radius: number, { visit }: Work): string => /* wgsl */ `
  let offset = ${point} - me;
  let squared = dot(offset, offset);
  if (squared < ${radius ** 2}) { ${visit} }`;

const SLOTS = 32;

/** Niagara's design: each cell has room for a fixed number of ids, and threads run in the points' own order. */
export const fixedSlots: PeerGrid = (buffer, count, radius, work) => {
  const cells = Math.floor(1 / radius);
  const functions = cellFunctions(cells, 1);
  const [counts, slots] = [1, SLOTS].map((words) => createStorage(cells ** 3 * words * 4));
  const positions: Arrays[string] = ['read', 'vec4f', buffer];
  const fill = /* wgsl */ `
    let cell = linear(cellAt(positions[i].xyz));
    let rank = atomicAdd(&counts[cell], 1u);
    if (rank < ${SLOTS}u) { slots[cell * ${SLOTS}u + rank] = i; }`;
  const row = /* wgsl */ `
    for (var x = max(home.x - 1, 0); x <= min(home.x + 1, CELLS.x - 1); x++) {
      let cell = linear(vec3i(x, y, z));
      let stored = min(counts[cell], ${SLOTS}u);
      for (var k = 0u; k < stored; k++) { ${visitIfNear(`positions[slots[cell * ${SLOTS}u + k]].xyz`, radius, work)} }
    }`;
  const search = `let slot = i; let me = positions[i].xyz; ${work.begin} ${eachRow(row)} ${work.finish}`;
  return [
    createStep(cells ** 3, { counts: ['read_write', 'u32', counts] }, '', 'counts[i] = 0u;'),
    createStep(
      count,
      { positions, counts: ['read_write', 'atomic<u32>', counts], slots: ['read_write', 'u32', slots] },
      functions,
      fill,
    ),
    createStep(
      count,
      { positions, counts: ['read', 'u32', counts], slots: ['read', 'u32', slots], ...work.arrays },
      functions,
      search,
    ),
  ];
};

const SPLIT = 4;

/** A counting sort, with cells a quarter as wide along x and each row trimmed to the sphere. */
export const countingSort: PeerGrid = (buffer, count, radius, work) => {
  const cells = Math.floor(1 / radius);
  const functions = cellFunctions(cells, SPLIT);
  const scan = createScan(cells ** 3 * SPLIT + 1);
  const [ranks, sorted] = [4, 16].map((bytes) => createStorage(count * bytes));
  const positions: Arrays[string] = ['read', 'vec4f', buffer];
  const starts: Arrays[string] = ['read', 'u32', scan.starts];
  const rank = 'ranks[i] = atomicAdd(&counts[linear(cellAt(positions[i].xyz))], 1u);';
  const scatter = /* wgsl */ `
    let point = positions[i].xyz;
    sorted[starts[linear(cellAt(point))] + ranks[i]] = vec4u(bitcast<vec3u>(point), i);`;
  const row = /* wgsl */ `
    let corner = vec2f(vec2i(y, z)) / ${cells}.0;
    let inside = saturate(me.yz);
    let gap = max(max(corner - inside, inside - corner - 1.0 / ${cells}.0), vec2f());
    let halfSquared = ${radius ** 2 * 1.001} - dot(gap, gap);
    if (halfSquared < 0.0) { continue; }
    let ends = clamp(vec2i((me.x + vec2f(-1.0, 1.0) * sqrt(halfSquared)) * f32(CELLS.x)), vec2i(), CELLS.xx - 1);
    let end = starts[linear(vec3i(ends.y, y, z)) + 1u];
    for (var k = starts[linear(vec3i(ends.x, y, z))]; k < end; k++) {
      ${visitIfNear('bitcast<vec3f>(sorted[k].xyz)', radius, work)}
    }`;
  const search = `let slot = sorted[i].w; let me = bitcast<vec3f>(sorted[i].xyz); ${work.begin} ${eachRow(row)} ${work.finish}`;
  return [
    createStep(
      count,
      { positions, counts: ['read_write', 'atomic<u32>', scan.counts], ranks: ['read_write', 'u32', ranks] },
      functions,
      rank,
    ),
    ...scan.steps,
    createStep(
      count,
      { positions, starts, ranks: ['read', 'u32', ranks], sorted: ['read_write', 'vec4u', sorted] },
      functions,
      scatter,
    ),
    createStep(count, { sorted: ['read', 'vec4u', sorted], starts, ...work.arrays }, functions, search),
  ];
};
