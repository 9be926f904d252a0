import {
  type Attribute,
  attributeOf,
  type Column,
  checkList,
  isGiven,
  type Population,
} from '@tessera-ecs/core/internal';
import { fieldName } from '../../wgsl/names.ts';
import type { Context } from '../code/context.ts';
import type { Resource, ResourceKind } from './resource.ts';

interface Writes extends Resource {
  names: readonly string[];
}

/** The attributes of `me` whose changes are kept. */
export const writes: ResourceKind<Writes> = {
  options: ['writes'],
  describe({ label, domain }, given, old) {
    const names = isGiven(given.writes)
      ? [...new Set(checkList(`${label}: writes`, given.writes))]
      : (old?.names ?? []);
    const population = domain.population as Population;
    const attributes = names.map((name) => writable(label, population, name));
    return {
      names,
      changes: attributes.map(({ column }) => ({ population, column })),
      plan(context) {
        for (const { name, column } of attributes) keepField(context, name, column);
      },
    };
  },
};

/** Stores a field of `me` when the body has ended. */
export function keepField(context: Context, field: string, column: Column): void {
  const population = context.recipe.domain.population as Population;
  context.written.add(column);
  context.neededFields.add(field);
  context.leave.push(context.arrays.store(population, column, field, 'tessera_slot', `me.${fieldName(field)}`));
}

function writable(label: string, population: Population, name: string): Attribute {
  const attribute = attributeOf(`${label}: writes`, population, name);
  if (attribute.simulated) return attribute;
  throw new Error(
    `${label} writes "${name}", which the game owns. ` +
      'Move it from `mirror` to `simulate` in createParticles, or take it out of `writes`.',
  );
}
