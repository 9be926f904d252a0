import { attributeOf, type Column, checkList, isGiven, type Population, statePer } from '@tessera-ecs/core/internal';
import type { Owner } from '../../device/owned.ts';
import { declaresVariable, findAssignments } from '../../wgsl/assignments.ts';
import { fieldName } from '../../wgsl/names.ts';
import { describeAt } from '../../wgsl/snippet.ts';
import type { Context } from '../code/context.ts';
import type { Resource, ResourceKind } from './resource.ts';

export interface Writes extends Resource {
  names: readonly string[];
}

/** The attributes of `me` whose changes are kept. */
export const writes: ResourceKind<Writes> = {
  options: ['writes'],
  describe(setting, given, old) {
    const { label, domain } = setting;
    const names = isGiven(given.writes)
      ? [...new Set(checkList(`${label}: writes`, given.writes))]
      : (old?.names ?? []);
    const population = domain.population as Population;
    const attributes = names.flatMap((name) => population.attributes.get(name) ?? []);
    return {
      names,
      changes: attributes.map(({ column }) => ({ population, column })),
      plan(context) {
        for (const name of names) keepField(context, name, changeableColumn(context, population, name, 'writes'));
      },
      declare(context) {
        warnOfLostChanges(context);
        return '';
      },
    };
  },
};

/** Stores a field of `me` when the body has ended. */
export function keepField(context: Context, field: string, column: Column): void {
  const population = context.recipe.domain.population as Population;
  if (context.kept.has(field)) return;
  context.kept.add(field);
  context.written.add(column);
  context.neededFields.add(field);
  if (context.borrowed?.own(column)) return;
  context.leave.push(context.arrays.store(population, column, field, 'tessera_slot', `me.${fieldName(field)}`));
}

/** The column of an attribute that stages own, or of some state. `verb` is the option that names it. */
export function changeableColumn(context: Context, population: Population, name: string, verb: string): Column {
  const { label } = context.recipe;
  const state = context.moreFields.flatMap((fieldsOf) => fieldsOf(population)).findLast(([field]) => field === name);
  if (state && !population.attributes.has(name)) return state[1];
  const { column, simulated } = attributeOf(`${label}: ${verb}`, population, name);
  if (simulated) return column;
  if (population.kind === 'points') throw new Error(`${label} ${verb} "${name}" of points, which their solver owns.`);
  if (population.kind === 'cells') throw new Error(`${label} ${verb} "${name}" of cells, which their grid places.`);
  throw new Error(
    `${label} ${verb} "${name}", which the game owns. ` +
      `Move it from \`mirror\` to \`simulate\` in createParticles, or take it out of \`${verb}\`.`,
  );
}

const warnedOf = statePer((_: Owner) => new Set<string>());

/** Such an assignment stays legal, since it can serve as a scratch value. */
function warnOfLostChanges({ recipe, snippets, kept }: Context): void {
  const warned = warnedOf(recipe.owner);
  for (const snippet of snippets.filter(({ tokens }) => !declaresVariable(tokens, 'me'))) {
    for (const { field } of findAssignments(snippet, 'me')) {
      if (kept.has(field.text) || warned.has(field.text) || !recipe.domain.population?.attributes.has(field.text))
        continue;
      warned.add(field.text);
      const message = `"${field.text}" is not in \`writes\`, so this change is lost when the stage ends. Add it there.`;
      console.warn(`${recipe.label}, ${describeAt(snippet, field.line, message)}`);
    }
  }
}
