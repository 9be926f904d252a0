import type { EntityId, World } from 'bitecs';
import { addComponent, hasComponent } from '../world/bitecs.ts';
import { checkOptions, checkVector, isGiven } from '../world/checks.ts';
import {
  getComponents,
  type Quaternion,
  readQuaternion,
  readVec3,
  type Vec3,
  writeField,
} from '../world/components.ts';
import { checkEntity, slotOf } from '../world/entities.ts';

export interface Pose {
  position: Vec3;
  rotation: Quaternion;
}

/** A place in world space. What is left out stays as it is. */
export interface PoseOptions {
  position?: ArrayLike<number>;
  /** A quaternion, `[x, y, z, w]`. */
  rotation?: ArrayLike<number>;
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
  checkOptions('setPose', options, ['position', 'rotation']);
  if (hasComponent(world, eid, getComponents(world).Socket)) {
    throw new Error(`setPose: entity ${eid} is a socket, which follows its owner. Change its Socket.offset instead.`);
  }
  const position = isGiven(options.position) ? checkVector('setPose: position', options.position, 3) : undefined;
  const rotation = isGiven(options.rotation) ? checkRotation('setPose: rotation', options.rotation) : undefined;
  ensurePose(world, eid);
  writePose(world, eid, { position, rotation });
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
