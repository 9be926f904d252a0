// Who has which sockets, and how they pass from a prefab to its instances.
import type { EntityId, World } from 'bitecs';
import {
  addComponent,
  addEntity,
  addPrefab,
  copyComponents,
  isPrefab,
  removeComponent,
  removeEntity,
} from '../world/bitecs.ts';
import { getComponents } from '../world/components.ts';
import { slotOf } from '../world/entities.ts';
import { reportError } from '../world/errors.ts';
import { onInherit, readQuaternion, readVec3, writeField } from '../world/fields.ts';
import { listen } from '../world/listen.ts';
import { type Records, recordsOf } from '../world/records.ts';
import { statePer, statePerWorld } from '../world/state.ts';
import { PackedSockets } from './packed.ts';
import { ensurePose } from './pose.ts';
import type { Reading } from './skeleton.ts';
import type { PoseSource } from './sources.ts';

/** What a socket follows, on any owner. A socket and the copies that instances get of it share one. */
export interface SocketPlan {
  sourceFor(owner: EntityId): PoseSource;
  /** The source gives the radius of the socket's mosaic. */
  setsRadius?: boolean;
}

/** `isMirrored` and `ambiguity` are as last read. */
export interface SocketRecord extends Pick<Reading, 'isMirrored' | 'ambiguity'> {
  readonly eid: EntityId;
  readonly slot: number;
  readonly owner: EntityId;
  readonly plan: SocketPlan;
  /** An instance gets its sockets before the game can give it what they follow, so theirs is made when first read. */
  source?: PoseSource;
  /** Why the source gave no pose when it was last read. The socket's position is NaN meanwhile. */
  fault?: string;
  /** All the sockets of its owner. */
  readonly siblings: Set<SocketRecord>;
  /** Its place among the packed sockets, or -1. */
  packedAt: number;
}

interface Owner {
  readonly sockets: Set<SocketRecord>;
  /** bitecs offers a prefab's components again with each further `IsA`. */
  inherited?: Set<SocketPlan>;
}

/** The sockets that are followed in each frame. Each begins among the loose, which are in the order of their making. */
export const followersOf = /* @__PURE__ */ statePer((_: World) => ({
  packed: new PackedSockets<SocketRecord>(),
  /** Packed ones that have a fault, which has to be kept up to date one by one. */
  faulty: new Set<SocketRecord>(),
  loose: new Set<SocketRecord>(),
}));

export const socketsOf: (world: World) => Records<SocketRecord> = /* @__PURE__ */ recordsOf<SocketRecord>('Socket', {
  release(socket, world) {
    const { packed, faulty, loose } = followersOf(world);
    for (const group of [socket.siblings, packed, faulty, loose]) group.delete(socket);
  },
  inherit({ owner, plan }, world, eid) {
    checkLineage(world, eid, owner);
    socketsOf(world).add(eid, describeSocket(world, eid, owner, { ...plan }));
  },
});

// Under a tag, since bitecs's relations leave components and a query behind for each target.
const ownersOf: (world: World) => Records<Owner> = /* @__PURE__ */ recordsOf<Owner>(undefined, {
  onRemove({ sockets }, world) {
    for (const { eid } of sockets) removeEntity(world, eid);
  },
  inherit: (_, world, eid, source) => inheritSockets(world, eid, source),
});

/** `IsA` skips a component that the instance has, so it loses this tag at once, and every prefab gets its turn. */
const prefabTagOf = statePerWorld((world) => {
  const HasSockets = {};
  const inherit = (eid: EntityId, source: EntityId): void => {
    if (!isPrefab(world, eid)) removeComponent(world, eid, HasSockets);
    try {
      inheritSockets(world, eid, source);
    } catch (error) {
      reportError(world, error as Error);
    }
  };
  listen(world, onInherit(HasSockets, inherit));
  return HasSockets;
});

function ownerOf(world: World, eid: EntityId): Owner {
  const owners = ownersOf(world);
  if (!owners.has(eid)) owners.add(eid, { sockets: new Set() });
  if (isPrefab(world, eid)) addComponent(world, eid, prefabTagOf(world));
  return owners.get(eid) as Owner;
}

function describeSocket(world: World, eid: EntityId, owner: EntityId, plan: SocketPlan): SocketRecord {
  const socket: SocketRecord = {
    eid,
    slot: slotOf(world, eid),
    owner,
    plan,
    siblings: ownerOf(world, owner).sockets,
    packedAt: -1,
  };
  socket.siblings.add(socket);
  if (!isPrefab(world, eid)) followersOf(world).loose.add(socket);
  return socket;
}

/** A new entity with all that a socket has but the component. The socket of a prefab is a prefab. */
export function beginSocket(
  world: World,
  owner: EntityId,
  plan: SocketPlan,
  offset: ArrayLike<number>,
  rotation: ArrayLike<number>,
): SocketRecord {
  const { Socket } = getComponents(world);
  const socket = describeSocket(world, isPrefab(world, owner) ? addPrefab(world) : addEntity(world), owner, plan);
  Socket.owner[socket.slot] = owner;
  writeField(Socket.offset, socket.slot, offset);
  writeField(Socket.rotation, socket.slot, rotation);
  socketsOf(world).set(socket.eid, socket);
  ensurePose(world, socket.eid);
  return socket;
}

function inheritSockets(world: World, eid: EntityId, source: EntityId): void {
  const originals = [...(ownersOf(world).get(source)?.sockets ?? [])];
  if (originals.length === 0) return;
  checkLineage(world, source, eid);
  const { Socket } = getComponents(world);
  const heir = ownerOf(world, eid);
  heir.inherited ??= new Set();
  for (const { eid: original, slot, plan } of originals) {
    if (heir.inherited.has(plan)) continue;
    heir.inherited.add(plan);
    const copy = beginSocket(world, eid, plan, readVec3(Socket.offset, slot), readQuaternion(Socket.rotation, slot));
    addComponent(world, copy.eid, Socket);
    copyComponents(world, original, copy.eid);
  }
}

/** An entity, its owner if it is a socket, that one's owner, and so on. */
function lineageOf(world: World, eid: EntityId): EntityId[] {
  const owner = socketsOf(world).get(eid)?.owner;
  return owner === undefined ? [eid] : [eid, ...lineageOf(world, owner)];
}

function checkLineage(world: World, upper: EntityId, lower: EntityId): void {
  if (!lineageOf(world, lower).includes(upper)) return;
  throw new Error(`IsA joins entity ${upper} and one of its own sockets, which would have no end. Use a prefab.`);
}

/** The way from one entity to another: up so many owners, and then down the sockets with these plans. */
export interface SocketPath {
  up: number;
  down: SocketPlan[];
}

/** Undefined unless sockets join the two. */
export function findPath(world: World, from: EntityId, to: EntityId): SocketPath | undefined {
  const [ours, theirs] = [lineageOf(world, from), lineageOf(world, to)];
  const up = ours.findIndex((eid) => theirs.includes(eid));
  if (up < 0) return undefined;
  const below = theirs.slice(0, theirs.indexOf(ours[up])).reverse();
  return { up, down: below.map((eid) => (socketsOf(world).get(eid) as SocketRecord).plan) };
}

export function followPath(world: World, from: EntityId, { up, down }: SocketPath): EntityId | undefined {
  let at: EntityId | undefined = lineageOf(world, from)[up];
  for (const plan of down) {
    if (at !== undefined) at = [...(ownersOf(world).get(at)?.sockets ?? [])].find((each) => each.plan === plan)?.eid;
  }
  return at;
}
