import type { EntityId, World } from 'bitecs';
import { arraysOf, type Column } from '../attributes/column.ts';
import { scalarOf, widthOf } from '../attributes/types.ts';
import { checkVector, show } from '../world/checks.ts';
import { statePer } from '../world/state.ts';
import { simulatedColumns } from './describe-set.ts';
import { checkMember, entitySetOf } from './entity-set.ts';
import { lifetimesOf } from './lifetimes.ts';
import { attributeOf, type Particles } from './population.ts';

/** All that the game has done to one simulated value since the last sync. */
export interface Edit {
  /** Whether `values` replace the GPU's, or are added to them. */
  replaces: boolean;
  values: number[];
  /** A moment of `Lifetimes`. */
  madeAt: number;
}

/** By column, then by slot. */
export const editsOf = /* @__PURE__ */ statePer((_: World) => new Map<Column, Map<number, Edit>>());

function editsFor(world: World, column: Column): Map<number, Edit> {
  const edits = editsOf(world).get(column) ?? new Map<number, Edit>();
  editsOf(world).set(column, edits);
  return edits;
}

/**
 * Overwrites the GPU's values with what the components hold at this call, as for a teleport.
 * Without `names` it takes every simulated attribute that has a component.
 */
export function pushAttributes<Writable extends string>(
  world: World,
  particles: Particles<string, Writable>,
  eid: EntityId,
  names?: readonly NoInfer<Writable>[],
): void {
  const set = entitySetOf('pushAttributes', world, particles);
  const slot = checkMember('pushAttributes', set, eid);
  for (const column of simulatedColumns('pushAttributes', set, names)) {
    const values = arraysOf(column).map((field) => field[slot] ?? 0);
    editsFor(world, column).set(slot, { replaces: true, values, madeAt: lifetimesOf(world).now });
  }
}

/** Adds to a simulated attribute on the GPU before the next frame's stages, as for a knock-back. */
export function addToAttribute<Writable extends string>(
  world: World,
  particles: Particles<string, Writable>,
  eid: EntityId,
  name: NoInfer<Writable>,
  delta: number | ArrayLike<number>,
): void {
  const set = entitySetOf('addToAttribute', world, particles);
  const slot = checkMember('addToAttribute', set, eid);
  const { column, simulated } = attributeOf('addToAttribute', set, name);
  if (!simulated) throw new Error(`addToAttribute names "${name}", which the game owns. Change the component itself.`);
  const what = `addToAttribute: the change to "${name}"`;
  const values = checkVector(what, typeof delta === 'number' ? [delta] : delta, widthOf(column.type));
  if (scalarOf(column.type) !== 'f' && !values.every(Number.isInteger)) {
    throw new Error(`${what} is ${show(delta)}, and it is a ${column.type}. Give whole numbers.`);
  }

  const lifetimes = lifetimesOf(world);
  const edits = editsFor(world, column);
  const earlier = edits.get(slot);
  if (earlier && !lifetimes.diedSince(slot, earlier.madeAt)) {
    earlier.values = earlier.values.map((value, field) => value + values[field]);
  } else {
    edits.set(slot, { replaces: false, values, madeAt: lifetimes.now });
  }
}
