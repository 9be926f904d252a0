import type { World } from 'bitecs';
import { arraysOf, type Column, capacityOf, shareArrays } from '../attributes/column.ts';
import { type EntitySet, isReplaced, markPending, setsOf, syncedRemovals } from './entity-set.ts';
import { lifetimesOf } from './lifetimes.ts';
import { sharingOf, simulationsOf } from './sharing.ts';
import { matches } from './terms.ts';
import { setsAround } from './watch.ts';

/** How a set differs from what it was at the last sync. A member that has been replaced counts as joined. */
export interface Changes {
  set: EntitySet;
  left: number[];
  joined: number[];
  /** The slots that its columns have to hold from now on. */
  slotCount: number;
}

/** What the GPU has to be told after a sync. */
export interface Synced extends Changes {
  /** The places in the member list that hold another slot now. */
  movedIndices: number[];
  /** For each simulated column, the joiners whose value the GPU does not hold already. */
  fresh: Map<Column, number[]>;
}

/** Changes nothing, and throws if an entity cannot join. */
export function findChanges(set: EntitySet): Changes {
  const changes: Changes = { set, left: [], joined: [], slotCount: set.slotCount };
  for (const slot of set.pending.slots) {
    const wasMember = set.members.bits.has(slot);
    if (!matches(set.world, set.pendingIds[slot], set.terms)) {
      if (wasMember) changes.left.push(slot);
    } else if (!wasMember || isReplaced(set, slot)) {
      changes.joined.push(slot);
      changes.slotCount = Math.max(changes.slotCount, slot + 1);
    }
  }
  if (changes.joined.length > 0) {
    checkRoom(changes);
    checkOwnership(changes);
  }
  return changes;
}

function checkRoom({ set, joined }: Changes): void {
  const highest = joined.reduce((a, b) => Math.max(a, b));
  for (const { name, column } of set.attributes.values()) {
    if (arraysOf(column).some((values) => typeof values[highest] === 'object' && values[highest] !== null)) {
      throw new Error(
        `Entity ${set.pendingIds[highest]} cannot join ${set.label}: the component of "${name}" holds objects. ` +
          'Give it an array of numbers for each field.',
      );
    }
    if (highest < capacityOf(column)) continue;
    throw new Error(
      `Entity ${set.pendingIds[highest]} cannot join ${set.label}: the component of "${name}" holds ` +
        `${capacityOf(column)} values, and ids count from 1. Make its arrays at least ${highest + 1} long.`,
    );
  }
}

/** Why no entity can be in both sets, and the fix; or undefined. */
function findClash(set: EntitySet, rival: EntitySet): string | undefined {
  for (const ours of set.attributes.values()) {
    for (const theirs of rival.attributes.values()) {
      if (!(ours.simulated || theirs.simulated) || !shareArrays(ours.column, theirs.column)) continue;
      if (ours.simulated && theirs.simulated)
        return `both simulate "${ours.name}". Keep the sets apart with tags in \`with\`, or let one of them mirror it.`;
      if (ours.column !== theirs.column)
        return `declare the same arrays in two ways, as "${theirs.name}" and "${ours.name}". Declare them alike, so that the mirror sees what is simulated.`;
    }
  }
  return undefined;
}

function checkOwnership({ set, joined }: Changes): void {
  const sets = setsOf(set.world);
  const rivals = new Set<EntitySet>();
  for (let k = 0; k < joined.length && rivals.size < sets.length; k++) {
    for (const rival of setsAround(set.world, set.pendingIds[joined[k]], sets)) rivals.add(rival);
  }
  rivals.delete(set);
  for (const rival of rivals) {
    const clash = findClash(set, rival);
    if (!clash) continue;
    const slot = joined.find((each) => matches(set.world, set.pendingIds[each], rival.terms));
    if (slot !== undefined)
      throw new Error(`Entity ${set.pendingIds[slot]} is in both ${rival.label} and ${set.label}, which ${clash}`);
  }
}

/** An entity that comes from another set that simulates the column brings the GPU's value along. */
function findFresh({ set, joined }: Changes, syncedAt: number): Map<Column, number[]> {
  const { diedSince } = lifetimesOf(set.world);
  const fresh = new Map<Column, number[]>();
  for (const { column, simulated } of set.attributes.values()) {
    if (!simulated) continue;
    const { simulators, simulated: held, lost } = sharingOf(column);
    const isHandedOver = (slot: number): boolean =>
      held.has(slot) && !set.members.bits.has(slot) && !lost.has(slot) && !diedSince(slot, syncedAt);
    fresh.set(column, simulators.size === 1 ? joined : joined.filter((slot) => !isHandedOver(slot)));
  }
  return fresh;
}

/** Brings every set up to date with the world. If `vet` or a check throws, no set changes. */
export function syncSets(world: World, vet: (changes: Changes) => void): Synced[] {
  const changing = setsOf(world).filter((set) => set.pending.slots.length > 0);
  const found = changing.map(findChanges);
  found.forEach(vet);
  const syncedAt = syncedRemovals(world);
  const synced = found.map(
    (changes): Synced => ({ ...changes, fresh: findFresh(changes, syncedAt), movedIndices: [] }),
  );
  // Leavers first, since one set's may be another's joiners.
  for (const { set, left } of synced) {
    for (const { simulated } of simulationsOf(set)) for (const slot of left) simulated.delete(slot);
  }
  for (const { set, left, joined, slotCount, movedIndices } of synced) {
    for (const slot of left) movedIndices.push(set.members.remove(slot));
    for (const slot of joined) {
      if (!set.members.bits.has(slot)) movedIndices.push(set.members.add(slot));
      set.members.entities[slot] = set.pendingIds[slot];
    }
    set.slotCount = slotCount;
    set.pending.clear();
    set.interrupted.clear();
    for (const { simulated, lost } of simulationsOf(set)) {
      for (const slot of joined) simulated.add(slot);
      lost.clear();
    }
  }
  for (const set of setsOf(world)) set.syncedAt = lifetimesOf(world).removals;
  return synced;
}

/** Makes every member join again at the next sync, for a GPU that has seen none of them. */
export function restartSet(set: EntitySet): void {
  const simulations = simulationsOf(set);
  for (const slot of set.members.slots.slice(0, set.members.count)) {
    if (!set.pending.has(slot)) markPending(set, set.members.entities[slot]);
    set.members.remove(slot);
    for (const { simulated } of simulations) simulated.delete(slot);
  }
}
