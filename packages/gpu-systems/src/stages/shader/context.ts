import { type Column, listNearest, type Population, type Space } from '@tessera-ecs/core/internal';
import { fieldName } from '../../wgsl/names.ts';
import { describeAt, type Snippet } from '../../wgsl/snippet.ts';
import type { Token } from '../../wgsl/tokens.ts';
import { fieldsUsed, looseFields } from '../../wgsl/usage.ts';
import { type Recipe, snippetsOf } from '../recipe/recipe.ts';
import type { Arrays } from './arrays.ts';

/** What the parts of a stage's shader are generated from. */
export interface Context {
  recipe: Recipe;
  space: Space;
  /** The names that the user's code uses and does not declare. */
  used: ReadonlySet<string>;
  arrays: Arrays;
}

/** The fields of a particle that come from columns. */
export const columnsByField = (population: Population): Map<string, Column> =>
  new Map([
    ['entity', population.entityColumn],
    ['index', population.indexColumn],
    ...[...population.attributes.values()].map(({ name, column }) => [name, column] as const),
  ]);

export const isPlanar = ({ attributes }: Population): boolean => attributes.get('position')?.column.type === 'vec2f';

/** A point of a stage's own kind as a `vec3f`. */
export const widen = (population: Population, point: string): string =>
  isPlanar(population) ? `vec3f(${point}, 0.0)` : `(${point}).xyz`;

export const pointType = (population: Population): string => (isPlanar(population) ? 'vec2f' : 'vec3f');

/** A position that a table's entry holds whole, or undefined. */
export function positionFromEntry(field: string, { type }: Column, entry: string): string | undefined {
  if (field !== 'position' || type === 'vec4f') return undefined;
  return `bitcast<${type}>(${entry}.${type === 'vec2f' ? 'xy' : 'xyz'})`;
}

export const declareFields = (name: string, fields: [name: string, type: string][]): string =>
  `struct ${name} { ${fields.map(([field, type]) => `${fieldName(field)}: ${type}`).join(', ')} }`;

export function failAt({ recipe }: Context, snippet: Snippet, line: number, message: string): never {
  throw new Error(`${recipe.label}, ${describeAt(snippet, line, message)}`);
}

/** Throws at the first use of a name, if there is one. */
export function refuseName(context: Context, name: string, message: string): void {
  if (!context.used.has(name)) return;
  for (const snippet of snippetsOf(context.recipe)) {
    const call = snippet.tokens.find(({ text }, place) => text === name && snippet.tokens[place + 1]?.text === '(');
    if (call) failAt(context, snippet, call.line, message);
  }
}

/** Which of the `known` fields some code takes of a variable. `holder` says, for the error, whose they are. */
export function fieldsTaken(
  context: Context,
  snippet: Snippet,
  tokens: Token[],
  variable: string,
  known: string[],
  holder: string,
): string[] {
  const { fields, escapes, isShadowed } = fieldsUsed(tokens, variable);
  const unknown = isShadowed ? undefined : fields.find(({ text }) => !known.includes(text));
  if (unknown) {
    failAt(
      context,
      snippet,
      unknown.line,
      `"${unknown.text}" is no attribute of ${holder}. The nearest are ${listNearest(unknown.text, known)}.`,
    );
  }
  const named = [...fields.map(({ text }) => text), ...(escapes ? looseFields(snippetsOf(context.recipe)) : [])];
  return known.filter((field) => named.includes(field));
}
