import type { World } from 'bitecs';
import type { Column } from '../attributes/column.ts';
import { statePer, statePerWorld } from '../world/state.ts';
import type { EntitySet } from './entity-set.ts';
import { SlotBits, SlotList } from './slot-set.ts';

/** What the sets that declare one column have in common, so that none has to ask all the others. */
export interface Sharing {
  readonly sets: Set<EntitySet>;
  readonly simulators: Set<EntitySet>;
  /** The simulators' members, as of the last sync. No slot is in two of them. */
  readonly simulated: SlotBits;
  /** Those of them that have lost the component since, and so take no value along to another set. */
  readonly lost: SlotList;
}

export const sharingOf = /* @__PURE__ */ statePer(
  (_: Column): Sharing => ({ sets: new Set(), simulators: new Set(), simulated: new SlotBits(), lost: new SlotList() }),
);

/** The columns that a world's sets have made of each component. */
export const columnsByComponent = /* @__PURE__ */ statePerWorld(() => statePer((_: object) => new Set<Column>()));

/** Those of the columns that a set simulates. */
export const simulationsOf = (set: EntitySet): Sharing[] =>
  [...set.attributes.values()].filter(({ simulated }) => simulated).map(({ column }) => sharingOf(column));

/** Sets that declare the same data get the same column, and so see each other's values on the GPU. */
export function sharedColumn(world: World, column: Column): Column {
  const isSame = (other: Column): boolean => other.type === column.type && `${other.fields}` === `${column.fields}`;
  return (column.component && [...columnsByComponent(world)(column.component)].find(isSame)) || column;
}

export function shareColumns(set: EntitySet): void {
  for (const { column, simulated } of set.attributes.values()) {
    const sharing = sharingOf(column);
    const columns = column.component && columnsByComponent(set.world)(column.component);
    columns?.add(column);
    sharing.sets.add(set);
    if (simulated) sharing.simulators.add(set);
    set.cleanups.add(() => {
      sharing.sets.delete(set);
      if (sharing.sets.size === 0) columns?.delete(column);
      if (!sharing.simulators.delete(set)) return;
      for (const slot of set.members.slots.subarray(0, set.members.count)) sharing.simulated.delete(slot);
    });
  }
}
