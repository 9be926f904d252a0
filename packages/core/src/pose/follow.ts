import type { EntityId, World } from 'bitecs';
import { quatn, vec3n } from 'wgpu-matrix';
import { show } from '../world/checks.ts';
import { type Components, getComponents } from '../world/components.ts';
import type { Records } from '../world/records.ts';
import type { Reading } from './skeleton.ts';
import { type SocketRecord, socketsOf } from './socket-records.ts';

const NOWHERE = [Number.NaN, Number.NaN, Number.NaN];

// A world may have tens of thousands of sockets, so following one allocates nothing.
const [axes, turn, place] = [new Float64Array(4), new Float64Array(4), new Float64Array(3)];

/** The socket that this one rides, if it does. */
export const socketUnder = (world: World, { source, owner }: SocketRecord): SocketRecord | undefined =>
  source?.readsOwnerPose ? socketsOf(world).get(owner) : undefined;

/** A source runs the game's code, such as getters. One that throws must not stop the other sockets, or a mosaic. */
function read(sockets: Records<SocketRecord>, socket: SocketRecord): Reading | string {
  try {
    socket.source ??= socket.plan.sourceFor(socket.owner);
    const under = socket.source.readsOwnerPose ? sockets.get(socket.owner) : undefined;
    const reading = under?.fault ?? socket.source();
    if (typeof reading === 'string') return reading;
    socket.isMirrored = reading.isMirrored ?? under?.isMirrored;
    socket.ambiguity = reading.ambiguity ?? under?.ambiguity;
    return reading;
  } catch (error) {
    return `reading what it follows threw: ${error instanceof Error ? error.message : show(error)}`;
  }
}

function follow({ Mosaic, Pose, Socket }: Components, sockets: Records<SocketRecord>, socket: SocketRecord): void {
  const { slot } = socket;
  const reading = read(sockets, socket);
  const { position, rotation } = Pose;
  if (typeof reading === 'string') {
    socket.fault = reading;
    [position.x[slot], position.y[slot], position.z[slot]] = NOWHERE;
    return;
  }
  socket.fault = undefined;

  const sign = socket.isMirrored ? -1 : 1;
  place[0] = Socket.offset.x[slot] * sign;
  place[1] = Socket.offset.y[slot];
  place[2] = Socket.offset.z[slot];
  turn[0] = Socket.rotation.x[slot];
  turn[1] = Socket.rotation.y[slot] * sign;
  turn[2] = Socket.rotation.z[slot] * sign;
  turn[3] = Socket.rotation.w[slot];
  const given = reading.rotation;
  // A rotation that the game has not set yet is all zeros, and counts as none.
  if (given[0] || given[1] || given[2]) {
    quatn.normalize(given, axes);
    vec3n.transformQuat(place, axes, place);
    quatn.multiply(axes, turn, turn);
  }
  position.x[slot] = reading.position[0] + place[0];
  position.y[slot] = reading.position[1] + place[1];
  position.z[slot] = reading.position[2] + place[2];
  rotation.x[slot] = turn[0];
  rotation.y[slot] = turn[1];
  rotation.z[slot] = turn[2];
  rotation.w[slot] = turn[3];
  if (reading.radius !== undefined) Mosaic.radius[slot] = reading.radius;
}

/** Brings every socket's pose up to date with its source. One that rides another is the younger, and comes later. */
export function followSockets(world: World): void {
  const [components, sockets] = [getComponents(world), socketsOf(world)];
  for (const socket of sockets.values()) follow(components, sockets, socket);
}

/** The same for one socket out of turn, after those that it may ride. Any other entity is left alone. */
export function followSocketNow(world: World, eid: EntityId): void {
  const sockets = socketsOf(world);
  const socket = sockets.get(eid);
  if (!socket) return;
  if (!socket.source || socket.source.readsOwnerPose) followSocketNow(world, socket.owner);
  follow(getComponents(world), sockets, socket);
}
