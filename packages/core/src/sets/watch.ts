// Tells sets which of their slots may have changed. It only says where to look, and the sync checks each slot itself.
import type { EntityId, World } from 'bitecs';
import {
  allEntities,
  checkTaps,
  componentsOf,
  hasComponent,
  onGainOrLoss,
  onRemoveEntity,
  Prefab,
  slotMask,
} from '../world/bitecs.ts';
import { listen } from '../world/listen.ts';
import { statePerWorld } from '../world/state.ts';
import { setEditAside } from './edits.ts';
import { type EntitySet, markPending, setsOf } from './entity-set.ts';
import { columnsByComponent, sharingOf } from './sharing.ts';
import { matches } from './terms.ts';

interface Watch {
  /** The sets whose terms name the component. */
  readonly sets: EntitySet[];
  /** Those that are found through it. Whoever is in a set has a component that the set is filed under. */
  readonly filed: EntitySet[];
  readonly stop: () => void;
}

/** Up to this many, asking every set is quicker than looking through an entity's components. */
const FEW_SETS = 8;

const watchesOf = statePerWorld((world) => {
  checkTaps();
  const [sets, mask] = [setsOf(world), slotMask(world)];
  const noteDeath = (eid: EntityId): void => {
    for (const set of setsAround(world, eid, sets)) if (set.members.bits.has(eid & mask)) markPending(set, eid);
  };
  listen(world, [onRemoveEntity(noteDeath)], () => sets.forEach(noteEveryone));
  return new Map<object, Watch>();
});

/** At least those `among` some sets that the entity is in, or was in until it lost `changed`. */
export function setsAround(world: World, eid: EntityId, among: EntitySet[], changed?: object): EntitySet[] {
  if (among.length <= FEW_SETS) return among;
  const watches = watchesOf(world);
  const around = [...((changed && watches.get(changed)?.filed) ?? [])];
  for (const component of componentsOf(world, eid)) {
    if (component !== changed) for (const set of watches.get(component)?.filed ?? []) around.push(set);
  }
  return around;
}

function noteEveryone(set: EntitySet): void {
  for (const slot of set.members.slots.subarray(0, set.members.count)) markPending(set, set.members.entities[slot]);
  for (const eid of allEntities(set.world)) if (matches(set.world, eid, set.terms)) markPending(set, eid);
}

function noteChange(set: EntitySet, eid: EntityId, lost: object | undefined): void {
  const slot = eid & set.slotMask;
  if (!set.pending.has(slot) && set.members.bits.has(slot) === matches(set.world, eid, set.terms)) return;
  markPending(set, eid);
  if (!lost || !set.terms.all.includes(lost)) return;
  set.interrupted.add(slot);
  for (const { column, simulated } of set.attributes.values()) if (simulated) setEditAside(set.world, column, slot);
}

function startWatch(world: World, component: object): Watch {
  const sets: EntitySet[] = [];
  const [columns, mask] = [columnsByComponent(world)(component), slotMask(world)];
  const note = (eid: EntityId): void => {
    const lost = hasComponent(world, eid, component) ? undefined : component;
    for (const set of setsAround(world, eid, sets, component)) noteChange(set, eid, lost);
    if (!lost) return;
    for (const column of columns)
      if (sharingOf(column).simulated.has(eid & mask)) sharingOf(column).lost.add(eid & mask);
  };
  return { sets, filed: [], stop: listen(world, [onGainOrLoss(component, note)]) };
}

export function watchEntities(set: EntitySet): void {
  const { world } = set;
  const { all, any, none } = set.terms;
  const watches = watchesOf(world);
  for (const component of new Set([...all, ...any, ...none, Prefab])) {
    const watch = watches.get(component) ?? startWatch(world, component);
    watches.set(component, watch);
    watch.sets.push(set);
    set.cleanups.add(() => {
      for (const list of [watch.sets, watch.filed]) if (list.includes(set)) list.splice(list.indexOf(set), 1);
      if (watch.sets.length > 0) return;
      watch.stop();
      watches.delete(component);
    });
  }
  const watchOf = (component: object): Watch => watches.get(component) as Watch;
  const rarest = all.map(watchOf).sort((a, b) => a.sets.length - b.sets.length)[0];
  for (const { filed } of rarest ? [rarest] : new Set(any.map(watchOf))) filed.push(set);
  noteEveryone(set);
}
