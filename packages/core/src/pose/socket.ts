import { addComponent, addEntity, type EntityId, onRemove, removeEntity, type World } from 'bitecs';
import { quatn, vec3n } from 'wgpu-matrix';
import type { Particles } from '../sets/population.ts';
import { checkOptions, checkVector, show } from '../world/checks.ts';
import { getComponents, readQuaternion, readVec3, writeField } from '../world/components.ts';
import { listen } from '../world/dispose.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { nestFields } from '../world/fields.ts';
import { recordsOf } from '../world/records.ts';
import { statePer } from '../world/state.ts';
import { ensurePose, ORIGIN, writePose } from './pose.ts';
import type { Reading } from './skeleton.ts';
import {
  checkPart,
  componentSource,
  type PartOptions,
  type PoseSource,
  type PositionComponent,
  particleSource,
  partSource,
  type RotationComponent,
} from './sources.ts';

interface BoneOptions {
  /** A bone, or any named part, of the object bound to the owner. */
  bone: string;
}

interface InstanceOptions {
  /** The index of an instance of an `InstancedMesh`, or the id of one in a `BatchedMesh`. */
  instance: number;
  /** The name of that mesh within the object bound to the owner. Default: the object itself. */
  bone?: string;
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

/** What a socket follows: exactly one of a bone, an instance, the game's components, and a particle on the GPU. */
export type SocketOptions = (BoneOptions | ComponentOptions | ParticleOptions | InstanceOptions) & {
  /** In world units along the source's own axes, or the world's where it has none. A mirror mirrors it too. */
  offset?: ArrayLike<number>;
};

/** `isMirrored` and `ambiguity` are as last read. */
export interface SocketRecord extends Pick<Reading, 'isMirrored' | 'ambiguity'> {
  owner: EntityId;
  source: PoseSource;
  /** Makes the same source for any owner. */
  sourceFor(owner: EntityId): PoseSource;
  /** Its source gives the radius of its mosaic. */
  setsRadius?: boolean;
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
  checkOptions('addSocket', options, ['bone', 'instance', 'position', 'rotation', 'particles', 'offset']);
  const offset = checkVector('addSocket: offset', options.offset ?? ORIGIN.position, 3);
  return createSocket('addSocket', world, owner, chooseSource(world, options), offset);
}

/** Adds nothing if the source has no pose to give. */
export function createSocket(
  what: string,
  world: World,
  owner: EntityId,
  sourceFor: SocketRecord['sourceFor'],
  offset: ArrayLike<number> = ORIGIN.position,
): EntityId {
  const source = sourceFor(owner);
  const first = source();
  if (typeof first === 'string') throw new Error(`${what}: ${first}`);

  const { Socket } = getComponents(world);
  const eid = addEntity(world);
  const slot = slotOf(world, eid);
  Socket.owner[slot] = owner;
  writeField(Socket.offset, slot, offset);
  writeField(Socket.rotation, slot, ORIGIN.rotation);
  socketsOf(world).set(eid, { owner, source, sourceFor });
  ensurePose(world, eid);
  followSocket(world, eid);
  addComponent(world, owner, ownerTagOf(world));
  addComponent(world, eid, Socket);
  return eid;
}

function chooseSource(world: World, options: SocketOptions): SocketRecord['sourceFor'] {
  const { bone, instance, position, rotation, particles } = options as PartOptions &
    Partial<ComponentOptions & ParticleOptions>;
  const isPart = bone !== undefined || instance !== undefined;
  if (Number(isPart) + Number(position !== undefined) + Number(particles !== undefined) !== 1) {
    throw new Error(
      'addSocket needs exactly one source. Give { bone }, { instance }, { position, rotation } or { particles }.',
    );
  }
  if (position !== undefined) return (owner) => componentSource(world, owner, position, rotation);
  if (particles !== undefined) return (owner) => particleSource(world, owner, particles);
  const part = checkPart('addSocket', { bone, instance });
  return (owner) => partSource(world, owner, part);
}

/** A source runs the game's code, such as getters. One that throws must not stop the other sockets, or a mosaic. */
function readSource(source: PoseSource): Reading | string {
  try {
    return source();
  } catch (error) {
    return `reading what it follows threw: ${error instanceof Error ? error.message : show(error)}`;
  }
}

/** The socket that this one rides, if it does. */
export const socketUnder = (world: World, { source, owner }: SocketRecord): SocketRecord | undefined =>
  source.readsOwnerPose ? socketsOf(world).get(owner) : undefined;

/** Brings a socket's pose up to date with its source. Any other entity is left alone. */
export function followSocket(world: World, eid: EntityId): void {
  const socket = socketsOf(world).get(eid);
  if (!socket) return;
  const under = socketUnder(world, socket);
  const reading = under?.fault ?? readSource(socket.source);
  if (typeof reading === 'string') {
    socket.fault = reading;
    writePose(world, eid, { position: [Number.NaN, Number.NaN, Number.NaN] });
    return;
  }
  socket.fault = undefined;
  socket.isMirrored = reading.isMirrored ?? under?.isMirrored;
  socket.ambiguity = reading.ambiguity ?? under?.ambiguity;
  socket.setsRadius = reading.radius !== undefined;

  const { Mosaic, Socket } = getComponents(world);
  const slot = slotOf(world, eid);
  const [offset, turn] = [readVec3(Socket.offset, slot), readQuaternion(Socket.rotation, slot)];
  if (socket.isMirrored) [offset[0], turn[1], turn[2]] = [-offset[0], -turn[1], -turn[2]];
  // A rotation that the game has not set yet is all zeros, which `normalize` keeps.
  const axes = reading.rotation.some(Boolean) ? quatn.normalize(reading.rotation) : ORIGIN.rotation;
  writePose(world, eid, {
    position: vec3n.add(reading.position, vec3n.transformQuat(offset, axes)),
    rotation: quatn.multiply(axes, turn),
  });
  if (reading.radius !== undefined) Mosaic.radius[slot] = reading.radius;
}

/** The same for one socket out of turn: the sockets that it rides are followed first. */
export function followSocketNow(world: World, eid: EntityId): void {
  const socket = socketsOf(world).get(eid);
  if (socket && socketUnder(world, socket)) followSocketNow(world, socket.owner);
  followSocket(world, eid);
}
