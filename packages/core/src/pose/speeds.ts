import type { EntityId, World } from 'bitecs';
import { quatn, vec3n } from 'wgpu-matrix';
import { readClock } from '../world/clock.ts';
import type { Quaternion, Vec3 } from '../world/fields.ts';
import { movementsOf } from './movement.ts';
import type { Pose } from './pose.ts';
import { socketsOf } from './socket-records.ts';

/** Where an entity was when somebody last looked, and how it was moving. */
export interface Sighting extends Pose {
  velocity: number[];
  /** Along the axis of turning, in radians a second. */
  angularVelocity: number[];
  /** Whether `velocity` is the difference from the sighting before. */
  isMeasured: boolean;
  elapsed: number;
  jumps: number;
  pausedFrames: number;
}

const STILL = { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] };

/** A socket jumps with its owner. */
function jumpsOf(world: World, eid: EntityId): number {
  const owner = socketsOf(world).get(eid)?.owner;
  return (movementsOf(world).get(eid)?.jumps ?? 0) + (owner === undefined ? 0 : jumpsOf(world, owner));
}

/** The speeds are those that the game has given, or else the difference from the `last` sighting. */
export function sight(world: World, eid: EntityId, { position, rotation }: Pose, last?: Sighting): Sighting {
  const { elapsed, pausedFrames } = readClock(world);
  const given = movementsOf(world).get(eid);
  const now = { position, rotation: quatn.normalize(rotation) as Quaternion, elapsed, jumps: jumpsOf(world, eid) };
  const before = last?.jumps === now.jumps ? last : undefined;
  // What the game moved during a pause has not travelled, so each goes on as it was.
  const resumed = before?.pausedFrames === pausedFrames ? undefined : before;
  const isMeasured = before !== undefined && !resumed && elapsed > before.elapsed;
  const speeds = isMeasured ? speedsBetween(before, now, elapsed - before.elapsed) : (resumed ?? STILL);
  return {
    ...now,
    pausedFrames,
    velocity: given?.velocity ?? speeds.velocity,
    angularVelocity: given?.angularVelocity ?? speeds.angularVelocity,
    isMeasured: isMeasured && !given?.velocity,
  };
}

function speedsBetween(last: Pose, now: Pose, seconds: number): typeof STILL {
  const [x, y, z, w] = quatn.multiply(now.rotation, quatn.conjugate(last.rotation));
  const sine = Math.hypot(x, y, z);
  // A quaternion and its negative are the same rotation, and the short way round is meant.
  const angle = 2 * Math.atan2(sine, Math.abs(w)) * (w < 0 ? -1 : 1);
  return {
    velocity: vec3n.scale(vec3n.subtract(now.position, last.position), 1 / seconds),
    angularVelocity: vec3n.scale([x, y, z], sine > 0 ? angle / sine / seconds : 0),
  };
}

/** The pose so many seconds before a sighting, had the speeds been steady. */
export function poseBefore({ position, rotation, velocity, angularVelocity }: Sighting, seconds: number): Pose {
  const turn = quatn.fromAxisAngle(vec3n.normalize(angularVelocity), -vec3n.length(angularVelocity) * seconds);
  return {
    position: vec3n.addScaled(position, velocity, -seconds) as Vec3,
    rotation: quatn.normalize(quatn.multiply(turn, rotation)) as Quaternion,
  };
}
