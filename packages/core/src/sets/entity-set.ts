import type { EntityId, World } from 'bitecs';
import type { Column } from '../attributes/column.ts';
import { candidatesOf, hasComponent, onAdd, onRemove, ownQuery } from '../world/bitecs.ts';
import { show } from '../world/checks.ts';
import { keepListening, listen } from '../world/listen.ts';
import { statePerWorld } from '../world/state.ts';
import { setEditAside } from './edits.ts';
import { lifetimesOf } from './lifetimes.ts';
import type { Members } from './members.ts';
import { type Particles, type Population, populationOf } from './population.ts';
import { SlotList, withRoom } from './slot-set.ts';
import { hasAll, matches, type Terms } from './terms.ts';

/** Particles that are entities. `members` is as of the last sync, and `pending` is what may differ now. */
export interface EntitySet extends Population {
  readonly terms: Terms;
  readonly members: Members;
  readonly pending: SlotList;
  /** By slot: the id that was last seen in a pending slot. */
  pendingIds: Int32Array;
  /** Members that have lost a component since the last sync. If it is back, they start afresh. */
  readonly interrupted: SlotList;
  /** Those of them that lost the component of a simulated column, and so take no value along to another set. */
  readonly lost: Map<Column, SlotList>;
  /** `Lifetimes.removals`, as it was then. */
  syncedAt: number;
  readonly readBack: readonly Column[];
  readonly readBackEvery: number;
  /** Mirrored columns that go up only after `markChanged`. */
  readonly marked: readonly Column[];
}

export const setsOf = /* @__PURE__ */ statePerWorld((): EntitySet[] => []);

export function entitySetOf(caller: string, world: World, particles: Particles): EntitySet {
  const population = populationOf(`${caller}: particles`, particles, world);
  if (population.kind === 'set') return population as EntitySet;
  throw new Error(`${caller}: ${population.label} holds no entities. Give a set from createParticles.`);
}

export function declares(set: Population, column: Column, simulated: boolean): boolean {
  for (const attribute of set.attributes.values())
    if (attribute.column === column) return attribute.simulated === simulated;
  return false;
}

export const simulatorsOf = (world: World, column: Column): EntitySet[] =>
  setsOf(world).filter((set) => declares(set, column, true));

export function markPending(set: EntitySet, eid: EntityId): void {
  const slot = eid & set.slotMask;
  set.pending.add(slot);
  set.pendingIds = withRoom(set.pendingIds, slot + 1);
  set.pendingIds[slot] = eid;
}

/** Observers only say where to look: they fire early, twice or not at all, so the sync checks each slot itself. */
export function watchEntities(set: EntitySet, terms: object[]): void {
  const { world } = set;
  const query = ownQuery(terms);
  const noteRemoval = (eid: EntityId): void => {
    markPending(set, eid);
    if (!hasAll(world, eid, set.terms.all)) interrupt(set, eid);
  };
  const noteAll = (): void => {
    for (const slot of set.members.slots.subarray(0, set.members.count)) markPending(set, set.members.entities[slot]);
    for (const eid of candidatesOf(world, query)) markPending(set, eid);
  };
  set.cleanups.add(
    listen(world, [onAdd(query, (eid) => markPending(set, eid)), onRemove(query, noteRemoval)], noteAll),
  );
  noteAll();
}

function interrupt(set: EntitySet, eid: EntityId): void {
  const slot = eid & set.slotMask;
  set.interrupted.add(slot);
  for (const { column, simulated } of set.attributes.values()) {
    if (!simulated) continue;
    setEditAside(set.world, column, slot);
    if (!column.component || hasComponent(set.world, eid, column.component)) continue;
    if (!set.lost.has(column)) set.lost.set(column, new SlotList());
    set.lost.get(column)?.add(slot);
  }
}

/** Whether the entity in a member's slot is a newcomer, or has to be treated as one. */
export const isReplaced = (set: EntitySet, slot: number): boolean =>
  set.interrupted.has(slot) || lifetimesOf(set.world).diedSince(slot, set.syncedAt);

/** Whether a pending slot held a member at the last sync that is gone now. */
export const hasLeft = (set: EntitySet, slot: number): boolean =>
  set.members.bits.has(slot) && (isReplaced(set, slot) || !matches(set.world, set.pendingIds[slot], set.terms));

export function checkMember(caller: string, set: EntitySet, eid: EntityId): number {
  keepListening(set.world);
  if (typeof eid === 'number' && matches(set.world, eid, set.terms)) return eid & set.slotMask;
  throw new Error(`${caller}: entity ${show(eid)} is not in ${set.label}. Give it the set's components first.`);
}

/** `Lifetimes.removals` as of the entities that the GPU has now. */
export const syncedRemovals = (world: World): number =>
  Math.min(lifetimesOf(world).removals, ...setsOf(world).map((set) => set.syncedAt));
