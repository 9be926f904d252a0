import type { AttributeType } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread, type KernelSource } from '../device/kernel.ts';
import type { Space } from './buckets.ts';
import { ENTRIES, positionBits, positionsBinding } from './entries.wgsl.ts';
import { locateCode } from './spaces/spaces.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

/** `fetch` declares the `entry` and the `place` of the k-th of the `sources`. */
const scatter = (sources: KernelSource['bindings'], fetch: string, functions = ''): KernelSource => ({
  label: 'scatter',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    ...sources,
    places: ['read', 'array<vec2u>'],
    starts: ['read', 'array<u32>'],
    entries: ['read_write', ENTRIES],
    mostLeftOut: ['read_write', 'array<u32>'],
  },
  code:
    HEADCOUNT_STRUCT +
    functions +
    eachThread(/* wgsl */ `
  // The CPU does not look at every filling, so the worst one is kept for it.
  if (i < 3u) {
    let bucket = tessera_grid.buckets + i;
    mostLeftOut[i] = max(mostLeftOut[i], starts[bucket + 1u] - starts[bucket]);
  }
  if (i >= headcount.count) { return; }
  // Backwards, since what was counted last is still in the cache.
  let k = headcount.count - 1u - i;
  ${fetch}
  entries[starts[place.x] + place.y] = entry;`),
});

const scatterMembers = (type: AttributeType, bits: string, functions?: string): KernelSource =>
  scatter(
    { members: ['read', 'array<u32>'], positions: positionsBinding(type) },
    `let slot = members[k]; let entry = vec4u(${bits}, slot); let place = places[slot];`,
    functions,
  );

/** Follows `countKernel`. */
export const scatterKernel = /* @__PURE__ */ defineKernel((type: AttributeType) =>
  scatterMembers(type, positionBits(type)),
);

/** The same with cells in place of positions, for `admitKernel`. */
export const scatterCellsKernel = /* @__PURE__ */ defineKernel((space: Space, type: AttributeType) =>
  scatterMembers(type, `vec3u(tessera_cellAt(bitcast<vec3f>(${positionBits(type)})))`, locateCode(space)),
);

/** Follows `recountKernel`. */
export const rescatterKernel = /* @__PURE__ */ defineKernel(() =>
  scatter({ unordered: ['read', ENTRIES] }, 'let entry = unordered[k]; let place = places[k];'),
);
