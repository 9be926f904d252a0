// A list is a column of chunks, each four places in the table, in a tile that 32 lists share so that their loads
// coalesce. The first word of the first chunk counts the chunks, and the particle's own place fills up the last.

import { defineStruct } from '../device/layout.ts';

export const TILE = 32;

/** So many particles can be larger than half a cell without slowing the rest. They have no list. */
export const MOST_LARGE = 256;

/** There is a team for every so many members. Most find nothing to do, which a small population would feel. */
export const MEMBERS_PER_TEAM = 32;

/** `tessera_lists` in WGSL. */
export const LIST_UNIFORMS = /* @__PURE__ */ defineStruct({
  radius: 'f32',
  skin: 'f32',
  drift: 'f32',
  /** The largest size that is not large. */
  ordinary: 'f32',
  /** The room of each list. With 1, no list is made. */
  chunks: 'u32',
  /** The chunk after the lists. It counts the large particles that have a team, and one chunk for each has its place. */
  large: 'u32',
});

export const LAYOUT = /* wgsl */ `
// In place of the count. The next word is the radius to search with.
const tessera_FULL = 0xffffffffu;
const tessera_LARGE = 0xfffffffeu;

fn tessera_listStart(k: u32, chunks: u32) -> u32 { return k / ${TILE}u * chunks * ${TILE}u + k % ${TILE}u; }

// What the skin and the drift are shares of. A large particle needs no more of either than its neighbours.
fn tessera_span(size: f32) -> f32 { return tessera_lists.radius + 2.0 * clamp(size, 0.0, tessera_lists.ordinary); }

fn tessera_within(offset: vec3f, radius: f32) -> bool { return dot(offset, offset) < radius * max(radius, 0.0); }

// Both ways round it comes to the same bits, so pairs are mutual.
fn tessera_listRadius(one: f32, other: f32) -> f32 {
  return tessera_lists.radius + (one + other) + tessera_lists.skin / 2.0 * (tessera_span(one) + tessera_span(other));
}`;
