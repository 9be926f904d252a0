import type { World } from 'bitecs';
import { arraysOf, type Column } from '../attributes/column.ts';
import type { NumberArray } from '../attributes/types.ts';
import { statePerWorld } from '../world/state.ts';
import { lifetimesOf } from './lifetimes.ts';

/** All that the game has done to one simulated value since the last sync. */
export interface Edit {
  /** Whether `values` replace the GPU's, or are added to them. */
  replaces: boolean;
  values: number[];
  /** `Lifetimes.removals`, as it was then. */
  madeAt: number;
}

/** The edits of one column, by slot. */
export interface Edits {
  /** What `pushAll` found in the component, for every slot. It comes before the others. */
  whole?: NumberArray[];
  /** Made before the entity lost a component. They count only if it does not start afresh. */
  earlier: Map<number, Edit>;
  later: Map<number, Edit>;
}

export const editsOf = /* @__PURE__ */ statePerWorld(() => new Map<Column, Edits>());

function merge(world: World, edits: Map<number, Edit>, slot: number, edit: Edit): void {
  const old = edits.get(slot);
  if (edit.replaces || !old || lifetimesOf(world).diedSince(slot, old.madeAt)) edits.set(slot, edit);
  else old.values = old.values.map((value, field) => value + edit.values[field]);
}

export function addEdit(world: World, column: Column, slot: number, edit: Omit<Edit, 'madeAt'>): void {
  const edits: Edits = editsOf(world).get(column) ?? { earlier: new Map(), later: new Map() };
  editsOf(world).set(column, edits);
  merge(world, edits.later, slot, { ...edit, madeAt: lifetimesOf(world).removals });
}

export function setEditAside(world: World, column: Column, slot: number): void {
  const edits = editsOf(world).get(column);
  const edit = edits?.later.get(slot);
  if (!edits || !edit) return;
  edits.later.delete(slot);
  merge(world, edits.earlier, slot, edit);
}

/** Replaces every value of a column, and with them the edits so far. */
export function editWhole(world: World, column: Column): void {
  const whole = arraysOf(column).map((field) => field.slice());
  editsOf(world).set(column, { whole, earlier: new Map(), later: new Map() });
}
