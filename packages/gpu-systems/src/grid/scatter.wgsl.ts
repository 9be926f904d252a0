import type { AttributeType } from '@tessera-ecs/core/internal';
import { CENSUS, CENSUS_STRUCT } from '../columns/census.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { ENTRIES, positionBits, positionsBinding } from './entries.wgsl.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

export const scatterKernel = /* @__PURE__ */ defineKernel((type: AttributeType) => ({
  label: 'scatter',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    census: CENSUS,
    members: ['read', 'array<u32>'],
    positions: positionsBinding(type),
    places: ['read', 'array<vec2u>'],
    starts: ['read', 'array<u32>'],
    entries: ['read_write', ENTRIES],
    mostLeftOut: ['read_write', 'array<u32>'],
  },
  code:
    CENSUS_STRUCT +
    eachThread(/* wgsl */ `
  // The CPU does not look at every filling, so the worst one is kept for it.
  if (i < 3u) {
    let bucket = tessera_grid.buckets + i;
    mostLeftOut[i] = max(mostLeftOut[i], starts[bucket + 1u] - starts[bucket]);
  }
  if (i >= census.count) { return; }
  let slot = members[i];
  let place = places[slot];
  entries[starts[place.x] + place.y] = vec4u(${positionBits(type)}, slot);`),
}));
