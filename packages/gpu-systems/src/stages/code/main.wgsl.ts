import type { Column } from '@tessera-ecs/core/internal';
import { eachThread } from '../../device/kernel.ts';
import { type Context, columnsByField, declareFields, fieldsTaken } from './context.ts';

/** The fields of `me`: those that the code names, and those that the resources need. */
function ownFields(context: Context): [string, Column][] {
  const { population } = context.recipe.domain;
  if (!population) return [];
  const columns = columnsByField(context, population);
  const named = context.snippets.flatMap((snippet) =>
    fieldsTaken(context, snippet, snippet.tokens, 'me', [...columns.keys()], population.label),
  );
  return [...columns].filter(([field]) => named.includes(field) || context.neededFields.has(field));
}

/** The entry point and the private variables. */
export function declareMain(context: Context): string {
  const fields = ownFields(context);
  const { declarations = '', enter, begin = [] } = context.recipe.domain.declare(context, fields);
  const start = ['tessera_thread = i;', ...enter, ...context.enter].join('\n  ');
  const rest = [...begin, 'tessera_body();', ...context.leave].join('\n  ');
  return [
    // A struct cannot be empty.
    declareFields('Tessera_Me', [
      ...fields.map(([field, column]): [string, string] => [field, column.type]),
      ['tessera_spare', 'bool'],
    ]),
    'var<private> me: Tessera_Me;',
    ...['tessera_thread', 'tessera_slot', 'tessera_entity'].map((name) => `var<private> ${name}: u32;`),
    declarations,
    context.helpers?.entryPoint(start, rest) ?? eachThread(`${start}\n  ${rest}`),
  ].join('\n');
}
