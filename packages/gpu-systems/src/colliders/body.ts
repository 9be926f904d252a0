import type { Movement, Pose, Sighting } from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import { vec3n, vec4n } from 'wgpu-matrix';
import type { Views } from '../device/layout.ts';
import type { Collider } from './collider.ts';
import { ENDLESS, KIND } from './geometry.ts';
import type { Account } from './push/account.ts';

/** The texels of a body, as `Tessera_Body` in body.wgsl.ts reads them. */
export const BODY_TEXELS = 8;
export const BODY_WORDS = BODY_TEXELS * 4;
/** The word with a tank's wall, or with the start of a geometry in the atlas. */
export const DETAIL_WORD = 19;

/** A collider as one input last saw it. */
export interface Body {
  readonly eid: EntityId;
  readonly collider: Collider;
  /** Its place in the table, which it keeps. The high bits tell it from earlier ones there. */
  readonly handle: number;
  /** That of `collider`. */
  version: number;
  /** Half of its size, and its radius. */
  shape: number[];
  extent: number;
  /** That of its geometry in the atlas. */
  start: number;
  /** Undefined while it is left out. */
  sighting?: Sighting;
  /** Where it has come from since the look before. */
  before?: Pose;
  given?: Movement;
  isReported?: boolean;
  isNew?: boolean;
  /** The look in which it last changed. */
  changedIn: number;
  /** The box around it, while it is at rest. */
  box?: Float32Array;
  /** Its node in the tree of those at rest. */
  leaf?: number;
  /** Only while its impulses are counted. */
  account?: Account;
}

export const placeOf = ({ handle }: Body): number => handle & 0xffff;

export const isTank = ({ collider, shape }: Body): boolean => collider.inside && !collider.isPlane && shape[3] === 0;

const finite = (value: number): number => (Math.abs(value) < ENDLESS / 10 ? Math.abs(value) : 0);

/** How far its solid reaches from its pose, along the axes on which it ends. */
export function extentOf({ collider: { geometry }, shape }: Body): number {
  if (!geometry) return Math.hypot(finite(shape[0]), finite(shape[1]), finite(shape[2])) + Math.abs(shape[3]);
  const [x, y, z] = geometry.low.map((low, axis) => Math.max(finite(low), finite(geometry.high[axis])));
  return Math.hypot(x, y, z);
}

/**
 * The one tolerance of contacts: some dozens of the smallest steps that an `f32` takes on this body. Triangles are so
 * thick on either side, which keeps a particle that rests on one on a side that no rounding can change.
 */
function skinOf(body: Body, position: number[]): number {
  return Math.max(body.extent * 2 ** -18 + vec3n.length(position) * 2 ** -19, 2 ** -16);
}

export function writeBody({ f, u }: Views, body: Body): void {
  const { collider, shape, eid, handle, start } = body;
  const { sighting, before } = body as Required<Body>;
  const at = placeOf(body) * BODY_WORDS;
  const skin = skinOf(body, sighting.position);
  f.set(collider.geometry?.lattice ?? shape, at);
  // A path could step over a box that is thinner than the tolerance.
  if (!collider.geometry && shape[3] === 0) for (let k = at; k < at + 3; k++) f[k] = Math.max(f[k], skin);
  f.set(sighting.rotation, at + 4);
  f.set(sighting.position, at + 8);
  f[at + 11] = collider.geometry?.kind ?? (collider.isPlane ? KIND.plane : KIND.roundedBox);
  f.set(sighting.velocity, at + 12);
  f[at + 15] = (collider.inside ? -1 : 1) * (2 + (body.account?.index ?? -1));
  f.set(sighting.angularVelocity, at + 16);
  u[at + DETAIL_WORD] = start;
  u[at + 20] = eid;
  u[at + 21] = handle;
  f[at + 22] = collider.friction;
  f[at + 23] = collider.bounce;
  f.set(before.rotation, at + 24);
  f.set(before.position, at + 28);
  f[at + 31] = body.isNew ? -skin : skin;
}

/** How far its turning has moved any of its points since the look before. */
function swingOf(body: Body): number {
  const [a, b] = [(body.sighting as Sighting).rotation, (body.before as Pose).rotation];
  return 2 * vec4n.distance(a, vec4n.dot(a, b) < 0 ? vec4n.negate(b) : b) * body.extent;
}

/** The highest speed of any of its points, by its speeds or by its move in the last `seconds`. */
export function topSpeedOf(body: Body, seconds: number): number {
  const { sighting, before } = body as Required<Body>;
  const move = vec3n.distance(sighting.position, before.position) + swingOf(body);
  const speed = vec3n.length(sighting.velocity) + vec3n.length(sighting.angularVelocity) * body.extent;
  return Math.max(speed, seconds > 0 ? move / seconds : 0) + (body.account?.straySpeed ?? 0);
}

/** Writes the box around all that it has covered in the last `seconds`. */
export function writeBounds(boxes: Float32Array, at: number, body: Body, seconds: number): void {
  const { collider, shape } = body;
  const { position, rotation, velocity, angularVelocity } = body.sighting as Sighting;
  const high = collider.geometry?.high ?? [0, 1, 2].map((axis) => Math.abs(shape[axis]));
  const low = collider.geometry?.low ?? high.map((value) => -value);
  const [x, y, z, w] = rotation;
  const matrix = [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
  const swing = Math.max(swingOf(body), body.extent * Math.min(vec3n.length(angularVelocity) * seconds, 2));
  const margin = swing + Math.max(shape[3], 0) + 2 * skinOf(body, position) + (body.account?.leeway ?? 0);
  for (let axis = 0; axis < 3; axis++) {
    const [now, earlier] = [position[axis], (body.before as Pose).position[axis]];
    let least = Math.min(now, earlier, now - velocity[axis] * seconds) - margin;
    let most = Math.max(now, earlier, now - velocity[axis] * seconds) + margin;
    for (let own = 0; own < 3; own++) {
      // The rounding of a rotation must not tip an endless axis into the others.
      const share = Math.abs(matrix[axis][own]) < 1e-12 ? 0 : matrix[axis][own];
      least += Math.min(share * low[own], share * high[own]);
      most += Math.max(share * low[own], share * high[own]);
    }
    boxes[at + axis] = Math.max(least, -ENDLESS);
    boxes[at + axis + 3] = Math.min(most, ENDLESS);
  }
}
