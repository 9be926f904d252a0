import type { AttributeType } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import type { Space } from './buckets.ts';
import { ENTRIES, leftOutBucket, positionBits, positionsBinding } from './entries.wgsl.ts';
import { locateCode } from './spaces/spaces.ts';
import { GRID_UNIFORMS } from './uniforms.ts';

const takePlace = (type: AttributeType): string => /* wgsl */ `
  let bits = ${positionBits(type)};
  var bucket = ${leftOutBucket('invalid')};
  if (tessera_isFinite(bits)) {
    let local = tessera_local(bitcast<vec3f>(bits));
    bucket = select(${leftOutBucket('outside')}, tessera_bucket(tessera_binAt(local)), tessera_holds(local));
  }
  var rank = atomicAdd(&counts[bucket], 1u);`;

const APPLY_CAP = /* wgsl */ `
  if (rank >= tessera_grid.cap && bucket < tessera_grid.buckets) {
    bucket = ${leftOutBucket('overflow')};
    rank = atomicAdd(&counts[bucket], 1u);
  }`;

/** Gives each member a place: its bucket, and its rank among those that got there before it. */
export const countKernel = /* @__PURE__ */ defineKernel((space: Space, type: AttributeType, isCapped: boolean) => ({
  label: 'count',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    members: ['read', 'array<u32>'],
    positions: positionsBinding(type),
    counts: ['read_write', 'array<atomic<u32>>'],
    places: ['read_write', 'array<vec2u>'],
  },
  code:
    HEADCOUNT_STRUCT +
    locateCode(space) +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let slot = members[i];${takePlace(type)}${isCapped ? APPLY_CAP : ''}
  places[slot] = vec2u(bucket, rank);`),
}));

/** The same in the order of the last filling. It lists the members in that order, at their new positions. */
export const recountKernel = /* @__PURE__ */ defineKernel((space: Space, type: AttributeType) => ({
  label: 'count again',
  uniforms: { tessera_grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    entries: ['read', ENTRIES],
    positions: positionsBinding(type),
    counts: ['read_write', 'array<atomic<u32>>'],
    places: ['read_write', 'array<vec2u>'],
    unordered: ['read_write', ENTRIES],
  },
  code:
    HEADCOUNT_STRUCT +
    locateCode(space) +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let slot = entries[i].w;${takePlace(type)}
  places[i] = vec2u(bucket, rank);
  unordered[i] = vec4u(bits, slot);`),
}));
