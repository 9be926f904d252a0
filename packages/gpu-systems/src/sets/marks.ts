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
  SlotList,
  type Synced,
  setsOf,
  simulatorsOf,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { routeThrough, sendRoute, UPLOAD_FILL, upload } from './transfer.ts';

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

export function uploadMarked(gpu: Gpu, synced: Synced[]): void {
  for (const set of setsOf(gpu.world)) {
    for (const column of set.marked) {
      const marks = marksOf(set)(column);
      const simulators = simulatorsOf(gpu.world, column);
      // Whoever has left a set that simulated the column belongs to the game again.
      for (const changes of synced) {
        const slots = changes.set === set ? changes.joined : simulators.includes(changes.set) ? changes.left : [];
        for (const slot of slots) marks.some.add(slot);
      }
      if (!marks.all && marks.some.slots.length === 0) continue;

      const owned = simulators.map(({ members }) => members.bits);
      const isOurs = (slot: number) => set.members.bits.has(slot) && !owned.some((bits) => bits.has(slot));
      const route = marks.all
        ? planRoute(combineBits([set.members.bits], owned), UPLOAD_FILL)
        : routeThrough(marks.some.slots.filter(isOurs));
      upload(gpu, column, sendRoute(gpu, route), arraysOf(column));
      marks.all = false;
      marks.some.clear();
    }
  }
}

/** For when a set that simulated these columns is removed. */
export function markAll(world: World, columns: Column[]): void {
  for (const set of setsOf(world)) {
    for (const column of set.marked) marksOf(set)(column).all ||= columns.includes(column);
  }
}
