import { addComponent, addEntity, type EntityId, onRemove, removeEntity, type World } from 'bitecs';
import { quatn, vec3n } from 'wgpu-matrix';
import type { Particles } from '../sets/population.ts';
import { checkOptions, checkVector } from '../world/checks.ts';
import { getComponents, readQuaternion, readVec3, writeField } from '../world/components.ts';
import { listen } from '../world/dispose.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { nestFields } from '../world/fields.ts';
import { recordsOf } from '../world/records.ts';
import { statePer } from '../world/state.ts';
import { ensurePose, ORIGIN, writePose } from './pose.ts';
import {
  boneSource,
  componentSource,
  type PoseSource,
  type PositionComponent,
  particleSource,
  type RotationComponent,
} from './sources.ts';

interface BoneOptions {
  /** A bone, or any named part, of the object bound to the owner. */
  bone: string;
}

interface ComponentOptions {
  /** The game's own components, read at the owner's id. */
  position: PositionComponent;
  rotation?: RotationComponent;
}

interface ParticleOptions {
  /** A set that the owner is in. Grids, emitters and mosaics on the socket use the GPU's position of each frame. */
  particles: Particles;
}

/** What a socket follows: exactly one of a bone, the game's components, and a particle on the GPU. */
export type SocketOptions = (BoneOptions | ComponentOptions | ParticleOptions) & {
  /** In world units along the source's own axes, or the world's where it has none. */
  offset?: ArrayLike<number>;
};

export interface SocketRecord {
  owner: EntityId;
  source: PoseSource;
  /** Why the source gave no pose when it was last read. The socket's position is NaN meanwhile. */
  fault?: string;
}

export const socketsOf = /* @__PURE__ */ recordsOf<SocketRecord>('Socket');

// A tag, since bitecs's relations leave components and a query behind for each target.
const ownerTagOf = statePer((world: World) => {
  const SocketOwner = {};
  listen(world, onRemove(SocketOwner), (owner) => {
    for (const [eid, socket] of socketsOf(world)) if (socket.owner === owner) removeEntity(world, eid);
  });
  return SocketOwner;
});

/** Returns a new entity whose pose follows its owner, and that goes when its owner goes. */
export function addSocket(world: World, owner: EntityId, options: SocketOptions): EntityId {
  options = nestFields(options, ['position', 'rotation']);
  checkEntity('addSocket', world, owner);
  checkOptions('addSocket', options, ['bone', 'position', 'rotation', 'particles', 'offset']);
  const offset = checkVector('addSocket: offset', options.offset ?? ORIGIN.position, 3);
  const source = chooseSource(world, owner, options);
  const first = source();
  if (typeof first === 'string') throw new Error(`addSocket: ${first}`);

  const { Socket } = getComponents(world);
  const eid = addEntity(world);
  const slot = slotOf(world, eid);
  Socket.owner[slot] = owner;
  writeField(Socket.offset, slot, offset);
  writeField(Socket.rotation, slot, ORIGIN.rotation);
  socketsOf(world).set(eid, { owner, source });
  ensurePose(world, eid);
  followSocket(world, eid);
  addComponent(world, owner, ownerTagOf(world));
  addComponent(world, eid, Socket);
  return eid;
}

function chooseSource(world: World, owner: EntityId, options: SocketOptions): PoseSource {
  if (['bone', 'position', 'particles'].filter((key) => key in options).length !== 1) {
    throw new Error('addSocket needs exactly one source. Give { bone }, { position, rotation } or { particles }.');
  }
  if ('bone' in options) return boneSource(world, owner, options.bone);
  if ('particles' in options) return particleSource(world, owner, options.particles);
  return componentSource(world, owner, options.position, options.rotation);
}

/** Brings a socket's pose up to date with its source. Any other entity is left alone. */
export function followSocket(world: World, eid: EntityId): void {
  const socket = socketsOf(world).get(eid);
  if (!socket) return;
  const source = socket.source();
  socket.fault = typeof source === 'string' ? source : undefined;
  if (typeof source === 'string') {
    writePose(world, eid, { position: [Number.NaN, Number.NaN, Number.NaN] });
    return;
  }
  const { Socket } = getComponents(world);
  const slot = slotOf(world, eid);
  // A rotation that the game has not set yet is all zeros, which `normalize` keeps.
  const axes = source.rotation.some(Boolean) ? quatn.normalize(source.rotation) : ORIGIN.rotation;
  writePose(world, eid, {
    position: vec3n.add(source.position, vec3n.transformQuat(readVec3(Socket.offset, slot), axes)),
    rotation: quatn.multiply(axes, readQuaternion(Socket.rotation, slot)),
  });
}
