import type { EntityId, World } from 'bitecs';
import { listNearest } from '../world/checks.ts';
import type { Quaternion, Vec3 } from '../world/components.ts';
import { slotOf } from '../world/entities.ts';
import type { Pose } from './pose.ts';
import { skeletonOf } from './skeleton.ts';

export interface PoseSource {
  /** Gives the pose that a socket follows, or the reason why there is none. */
  (): Pose | string;
  /** Where the GPU keeps a position that is newer than that pose's, if it does. */
  findAnchor?: () => object | undefined;
}

/** Each set enters itself here, so that a program with sockets and no sets bundles no code for them. */
export const particleSources = new WeakMap<object, (world: World, owner: EntityId) => PoseSource>();

export function particleSource(world: World, owner: EntityId, particles: object): PoseSource {
  const create = particleSources.get(particles);
  if (!create) throw new Error('addSocket: particles is no set. Give what createParticles returned.');
  return create(world, owner);
}

/** The game's own positions, for a socket. Without `z` it is 0. */
export type PositionComponent = { x: ArrayLike<number>; y: ArrayLike<number>; z?: ArrayLike<number> };

/** The game's own quaternions, for a socket. */
export type RotationComponent = Record<'x' | 'y' | 'z' | 'w', ArrayLike<number>>;

export function boneSource(world: World, owner: EntityId, bone: string): PoseSource {
  return () => {
    const skeleton = skeletonOf(world, owner);
    if (!skeleton)
      return `entity ${owner} has no object to find "${bone}" in. Call bindObject(world, eid, object) first.`;
    return (
      skeleton.readBone(bone) ??
      `entity ${owner} has no bone "${bone}". The nearest names are ${listNearest(bone, skeleton.boneNames())}.`
    );
  };
}

export function componentSource(
  world: World,
  owner: EntityId,
  position: PositionComponent,
  rotation?: RotationComponent,
): PoseSource {
  checkFields('position', position, position.z ? 'xyz' : 'xy', slotOf(world, owner));
  if (rotation) checkFields('rotation', rotation, 'xyzw', slotOf(world, owner));
  return () => {
    const slot = slotOf(world, owner);
    const place: Vec3 = [position.x[slot], position.y[slot], position.z ? position.z[slot] : 0];
    const turn: Quaternion = rotation
      ? [rotation.x[slot], rotation.y[slot], rotation.z[slot], rotation.w[slot]]
      : [0, 0, 0, 1];
    return { position: place, rotation: turn };
  };
}

function checkFields(option: string, component: Record<string, ArrayLike<number>>, fields: string, slot: number): void {
  for (const field of fields) {
    const values = component[field];
    if (values?.length === undefined) {
      throw new Error(`addSocket: ${option} has no array "${field}". Give a component with ${[...fields].join(', ')}.`);
    }
    if (!Array.isArray(values) && values.length <= slot) {
      throw new Error(
        `addSocket: ${option}.${field} holds ${values.length} values, too few for id ${slot}. Make it longer.`,
      );
    }
  }
}
