import type { EntityId, World } from 'bitecs';
import * as quat from '../math/quat.ts';
import * as vec3 from '../math/vec3.ts';
import { readClock } from '../world/clock.ts';
import type { Quaternion, Vec3 } from '../world/fields.ts';
import type { Records } from '../world/records.ts';
import { type Movement, movementsOf } from './movement.ts';
import { type Pose, readPose } from './pose.ts';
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
function jumpsOf(world: World, movements: Records<Movement>, eid: EntityId): number {
  if (movements.size === 0) return 0;
  const sockets = socketsOf(world);
  let jumps = 0;
  for (let at: EntityId | undefined = eid; at !== undefined; at = sockets.get(at)?.owner) {
    jumps += movements.get(at)?.jumps ?? 0;
  }
  return jumps;
}

export type Speeds = Pick<Movement, 'velocity' | 'angularVelocity'>;

const UNKNOWN: Speeds = {};

/** Those that the game has given. A socket on its owner's `Pose` has the owner's, and else turns with `spin`. */
export function givenSpeeds(world: World, eid: EntityId, spin: number[]): Speeds {
  const own = movementsOf(world).get(eid) ?? UNKNOWN;
  const socket = socketsOf(world).get(eid);
  if (!socket?.source?.readsOwnerPose) return own;
  const carried = givenSpeeds(world, socket.owner, spin);
  const angularVelocity = own.angularVelocity ?? (socket.source.fields?.rotation && carried.angularVelocity);
  if (own.velocity || !carried.velocity) return { velocity: own.velocity, angularVelocity };
  const arm = vec3.subtract(readPose(world, eid).position, readPose(world, socket.owner).position);
  return { velocity: vec3.add(carried.velocity, vec3.cross(angularVelocity ?? spin, arm)), angularVelocity };
}

/**
 * The speeds are those that the game has given, or else the difference from the `last` sighting. It runs for every
 * moving collider in every frame, so it spreads no object and makes only the arrays that it gives.
 */
export function sight(world: World, eid: EntityId, pose: Pose, last?: Sighting): Sighting {
  const { elapsed, pausedFrames } = readClock(world);
  const movements = movementsOf(world);
  const jumps = jumpsOf(world, movements, eid);
  const { position } = pose;
  const rotation = quat.normalize(pose.rotation);
  const before = last?.jumps === jumps ? last : undefined;
  // What the game moved during a pause has not travelled, so each goes on as it was.
  const resumed = before?.pausedFrames === pausedFrames ? undefined : before;
  const seconds = before && !resumed ? elapsed - before.elapsed : 0;
  const from = seconds > 0 ? before : undefined;
  const kept = resumed ?? STILL;
  const spin = from ? spinBetween(from.rotation, rotation, seconds) : kept.angularVelocity;
  const given = movements.size > 0 ? givenSpeeds(world, eid, spin) : UNKNOWN;
  return {
    position,
    rotation,
    elapsed,
    jumps,
    pausedFrames,
    velocity: given.velocity ?? (from ? velocityBetween(from.position, position, seconds) : kept.velocity),
    angularVelocity: given.angularVelocity ?? spin,
    isMeasured: from !== undefined && !given.velocity,
  };
}

function velocityBetween(a: Vec3, b: Vec3, seconds: number): number[] {
  const rate = 1 / seconds;
  return [(b[0] - a[0]) * rate, (b[1] - a[1]) * rate, (b[2] - a[2]) * rate];
}

export function spinBetween(a: Quaternion, b: Quaternion, seconds: number): number[] {
  // The turn is b times the conjugate of a.
  const x = b[0] * a[3] - b[3] * a[0] - b[1] * a[2] + b[2] * a[1];
  const y = b[1] * a[3] - b[3] * a[1] - b[2] * a[0] + b[0] * a[2];
  const z = b[2] * a[3] - b[3] * a[2] - b[0] * a[1] + b[1] * a[0];
  const w = b[3] * a[3] + b[0] * a[0] + b[1] * a[1] + b[2] * a[2];
  const sine = Math.sqrt(x * x + y * y + z * z);
  // A quaternion and its negative are the same rotation, and the short way round is meant.
  const angle = 2 * Math.atan2(sine, Math.abs(w)) * (w < 0 ? -1 : 1);
  const rate = sine > 0 ? angle / sine / seconds : 0;
  return [x * rate, y * rate, z * rate];
}

/** The pose so many seconds before a sighting, had the speeds been steady. */
export function poseBefore({ position, rotation, velocity, angularVelocity }: Sighting, seconds: number): Pose {
  const turn = quat.fromAxisAngle(vec3.normalize(angularVelocity), -vec3.length(angularVelocity) * seconds);
  return {
    position: vec3.addScaled(position, velocity, -seconds),
    rotation: quat.normalize(quat.multiply(turn, rotation)),
  };
}
