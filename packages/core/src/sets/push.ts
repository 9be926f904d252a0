import type { EntityId, World } from 'bitecs';
import { arraysOf } from '../attributes/column.ts';
import { scalarOf, widthOf } from '../attributes/types.ts';
import { checkVector, show } from '../world/checks.ts';
import { simulatedColumns } from './describe-set.ts';
import { addEdit } from './edits.ts';
import { checkMember, entitySetOf } from './entity-set.ts';
import { attributeOf, type Particles } from './population.ts';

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
    addEdit(world, column, slot, { replaces: true, values });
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
  if (scalarOf(column.type) !== 'f' && !values.every((value) => Number.isInteger(value) && Math.abs(value) < 2 ** 32)) {
    throw new Error(`${what} is ${show(delta)}, and it is a ${column.type}. Give whole numbers of 32 bits.`);
  }
  addEdit(world, column, slot, { replaces: false, values });
}
