import {
  arraysOf,
  type Column,
  checkIds,
  checkMember,
  combineBits,
  type EntitySet,
  entitySetOf,
  mirroredColumns,
  type Particles,
  planRoute,
  type Route,
  type SlotBits,
  SlotList,
  type Synced,
  setsOf,
  sharingOf,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { routeThrough, sendRoute, UPLOAD_FILL, uploadOnce } from './transfer.ts';

const marksOf = statePer((_: EntitySet) => statePer((_: Column) => ({ all: false, some: new SlotList() })));

/**
 * Has the next frame copy an attribute of `mirrorWhenMarked` to the GPU: for one entity, for some, or for all.
 */
export function markChanged<Name extends string>(
  world: World,
  particles: Particles<Name>,
  name: NoInfer<Name>,
  entities?: EntityId | Iterable<EntityId>,
): void {
  const set = entitySetOf('markChanged', world, particles);
  const [column] = mirroredColumns('markChanged', set, [name]);
  const ids = entities === undefined ? [] : checkIds('markChanged: entities', entities);
  const slots = ids.map((eid) => checkMember('markChanged', set, eid));
  if (!set.marked.includes(column)) return;
  const marks = marksOf(set)(column);
  marks.all ||= entities === undefined;
  for (const slot of slots) marks.some.add(slot);
}

export const hasMarks = (set: EntitySet): boolean =>
  set.marked.map(marksOf(set)).some(({ all, some }) => all || some.slots.length > 0);

/** What is due of each column that some set mirrors when marked: all of some sets, and some slots. */
function takeMarks(world: World, synced: Synced[]): Map<Column, { all: SlotBits[]; some: SlotList }> {
  const due = new Map<Column, { all: SlotBits[]; some: SlotList }>();
  for (const set of setsOf(world)) {
    for (const column of set.marked) {
      const marks = marksOf(set)(column);
      const { all, some } = due.get(column) ?? { all: [], some: new SlotList() };
      due.set(column, { all, some });
      if (marks.all) all.push(set.members.bits);
      else for (const slot of marks.some.slots) if (set.members.bits.has(slot)) some.add(slot);
      marks.all = false;
      marks.some.clear();
    }
  }
  for (const { set, joined, left } of synced) {
    for (const { column, simulated } of set.attributes.values()) {
      const some = due.get(column)?.some;
      // Whoever has left a set that simulated the column belongs to the game again.
      if (some) for (const slot of simulated ? left : set.marked.includes(column) ? joined : []) some.add(slot);
    }
  }
  return due;
}

export function uploadMarked(gpu: Gpu, synced: Synced[]): void {
  for (const [column, { all, some }] of takeMarks(gpu.world, synced)) {
    const { simulated } = sharingOf(column);
    const send = (route: Route): void => uploadOnce(gpu, column, sendRoute(gpu, route), arraysOf(column));
    if (all.length > 0) send(planRoute(combineBits(all, [simulated]), UPLOAD_FILL));
    if (some.slots.length > 0) send(routeThrough(some.slots.filter((slot) => !simulated.has(slot))));
  }
}

/** For when a set that simulated these columns is removed. */
export function markAll(world: World, columns: Column[]): void {
  for (const set of setsOf(world)) {
    for (const column of set.marked) marksOf(set)(column).all ||= columns.includes(column);
  }
}
