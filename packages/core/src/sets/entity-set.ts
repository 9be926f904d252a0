import type { EntityId, World } from 'bitecs';
import type { Column } from '../attributes/column.ts';
import { show } from '../world/checks.ts';
import { keepListening } from '../world/listen.ts';
import { statePerWorld } from '../world/state.ts';
import { lifetimesOf } from './lifetimes.ts';
import type { Members } from './members.ts';
import { type Particles, type Population, populationOf } from './population.ts';
import { type SlotList, withRoom } from './slot-set.ts';
import { matches, type Terms } from './terms.ts';

/** Particles that are entities. `members` is as of the last sync, and `pending` is what may differ now. */
export interface EntitySet extends Population {
  readonly terms: Terms;
  readonly members: Members;
  readonly pending: SlotList;
  /** By slot: the id that was last seen in a pending slot. */
  pendingIds: Int32Array;
  /** Members that have lost a component since the last sync. If it is back, they start afresh. */
  readonly interrupted: SlotList;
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

export function markPending(set: EntitySet, eid: EntityId): void {
  const slot = eid & set.slotMask;
  set.pending.add(slot);
  set.pendingIds = withRoom(set.pendingIds, slot + 1);
  set.pendingIds[slot] = eid;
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
