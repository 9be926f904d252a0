import type { EntityId, World } from 'bitecs';
import { addComponent, hasComponent } from '../world/bitecs.ts';
import { checkFlag, checkOptions, checkPoint, checkVector, isGiven } from '../world/checks.ts';
import { getComponents } from '../world/components.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { type Quaternion, readQuaternion, readVec3, type Vec3, writeField } from '../world/fields.ts';
import { movementOf, movementsOf } from './movement.ts';

export interface Pose {
  position: Vec3;
  rotation: Quaternion;
}

/** A place in world space. What is left out stays as it is. */
export interface PoseOptions {
  /** Two numbers leave z as it is. */
  position?: ArrayLike<number>;
  /** A quaternion, `[x, y, z, w]`. */
  rotation?: ArrayLike<number>;
  /**
   * In units a second, for a game that knows it; two numbers will do. Until a pose is set without it, colliders and
   * stages take it in place of the difference between frames.
   */
  velocity?: ArrayLike<number>;
  /** In the same way: along the axis of turning, in radians a second. */
  angularVelocity?: ArrayLike<number>;
  /** Says that this jump is no motion, also for the entity's sockets. */
  teleport?: boolean;
}

export const ORIGIN: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

export function checkRotation(what: string, value: unknown): number[] {
  const rotation = checkVector(what, value, 4);
  if (!rotation.some(Boolean)) throw new Error(`${what} is all zeros. Give [0, 0, 0, 1] for no rotation.`);
  const length = Math.hypot(...rotation);
  return rotation.map((part) => part / length);
}

/** Gives an entity a pose at the origin, unless it has one. */
export function ensurePose(world: World, eid: EntityId): void {
  const { Pose } = getComponents(world);
  if (hasComponent(world, eid, Pose)) return;
  writePose(world, eid, ORIGIN);
  addComponent(world, eid, Pose);
}

/** Places an entity in world space. What is left out stays as it is. */
export function setPose(world: World, eid: EntityId, options: PoseOptions): void {
  checkEntity('setPose', world, eid);
  checkOptions('setPose', options, ['position', 'rotation', 'velocity', 'angularVelocity', 'teleport']);
  const { Pose, Socket } = getComponents(world);
  const isPlaced = isGiven(options.position) || isGiven(options.rotation);
  if (isPlaced && hasComponent(world, eid, Socket)) {
    throw new Error(`setPose: entity ${eid} is a socket, which follows its owner. Change its Socket.offset instead.`);
  }
  const checked = (name: keyof PoseOptions, check: (what: string, value: unknown) => number[]): number[] | undefined =>
    isGiven(options[name]) ? check(`setPose: ${name}`, options[name]) : undefined;
  const depth = (hasComponent(world, eid, Pose) && Pose.position.z[slotOf(world, eid)]) || 0;
  const position = checked('position', (what, value) => checkPoint(what, value, depth));
  const rotation = checked('rotation', checkRotation);
  const velocity = checked('velocity', checkPoint);
  const angularVelocity = checked('angularVelocity', (what, value) => checkVector(what, value, 3));
  const teleport = checkFlag('setPose: teleport', options.teleport);

  ensurePose(world, eid);
  writePose(world, eid, { position, rotation });
  const movement = velocity || angularVelocity || teleport ? movementOf(world, eid) : movementsOf(world).get(eid);
  if (!movement) return;
  if (velocity || isPlaced) movement.velocity = velocity;
  if (angularVelocity || isPlaced) movement.angularVelocity = angularVelocity;
  if (teleport) movement.jumps++;
}

export function writePose(world: World, eid: EntityId, { position, rotation }: PoseOptions): void {
  const { Pose } = getComponents(world);
  if (position) writeField(Pose.position, slotOf(world, eid), position);
  if (rotation) writeField(Pose.rotation, slotOf(world, eid), rotation);
}

export function readPose(world: World, eid: EntityId): Pose {
  const { Pose } = getComponents(world);
  const slot = slotOf(world, eid);
  return { position: readVec3(Pose.position, slot), rotation: readQuaternion(Pose.rotation, slot) };
}
