import { type Column, type Grid, listNearest, type Population } from '@tessera-ecs/core/internal';
import type { Space } from '../../grid/buckets.ts';
import { fieldName } from '../../wgsl/names.ts';
import { describeAt, type LoopExpander, type Snippet } from '../../wgsl/snippet.ts';
import type { Token } from '../../wgsl/tokens.ts';
import { fieldsUsed, looseFields } from '../../wgsl/usage.ts';
import type { Recipe } from '../recipe.ts';
import type { Run } from '../run.ts';
import type { Arrays } from './arrays.ts';
import type { Bindings, Limits } from './bindings.ts';

/** A stage's shader while it is being put together. The domain and each resource add their part. */
export interface Context {
  readonly recipe: Recipe;
  readonly space: Space;
  readonly variant?: string;
  readonly limits: Limits;
  /** All of the user's WGSL. */
  readonly snippets: readonly Snippet[];
  /** The names that the user's code uses and does not declare. */
  readonly used: Set<string>;
  /** The columns that the shader stores to. */
  readonly written: Set<Column>;
  /** Each gives fields that a population's particles have here, beside their attributes. */
  readonly moreFields: ((population: Population) => [string, Column][])[];
  /** The fields that `me` has even if the user's code does not name them. */
  readonly neededFields: Set<string>;
  /** Those of them that are stored when the body has ended. */
  readonly kept: Set<string>;
  /** What the step's time is bound as. Under another name than `time`, a resource has to declare that. */
  timeUniform: string;
  /** Whether the code uses `tessera_entity`. */
  needsEntity: boolean;
  /** What stands for some of the user's tokens. */
  readonly replacements: Map<Token, string>;
  expandLoop?: (snippet: Snippet) => LoopExpander;
  /** What a loop can go over beside the stage's own searches, by name. */
  readonly offeredLoops: Map<string, (snippet: Snippet) => LoopExpander>;
  /** For a stage that runs in a grid's order, on columns that are on loan. The borrower loads and stores those. */
  borrowed?: { grid: Grid; own(column: Column): string | undefined };
  /** Threads beside the domain's, and the entry point that then goes around the statements that fill in `me`, and the rest. */
  helpers?: { threadsFor(run: Run): number; entryPoint(enter: string, rest: string): string };
  readonly arrays: Arrays;
  readonly bindings: Bindings;
  /** Statements before the body, and after it. */
  readonly enter: string[];
  readonly leave: string[];
  /** What a run does before its bindings are found, even if it is for nobody; and after its dispatch. */
  readonly before: ((run: Run) => void)[];
  readonly after: ((run: Run) => void)[];
  /** Gives what the game may spoil at any time. A shader that binds any is submitted apart from the rest. */
  untrusted?: () => object[];
}

/** The fields of a particle that come from columns. */
export const columnsByField = ({ moreFields }: Context, population: Population): Map<string, Column> =>
  new Map([
    ['entity', population.entityColumn],
    ['index', population.indexColumn],
    ...moreFields.flatMap((fieldsOf) => fieldsOf(population)),
    ...[...population.attributes.values()].map(({ name, column }) => [name, column] as const),
  ]);

export const isPlanar = ({ recipe }: Context): boolean =>
  recipe.domain.population?.attributes.get('position')?.column.type === 'vec2f';

/** A point of a stage's own kind as a `vec3f`. */
export const widen = (context: Context, point: string): string =>
  isPlanar(context) ? `vec3f(${point}, 0.0)` : `(${point}).xyz`;

export const pointType = (context: Context): string => (isPlanar(context) ? 'vec2f' : 'vec3f');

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

/** The first call of a function that the user's code does not declare. */
export function findCall({ used, snippets }: Context, name: string): { snippet: Snippet; line: number } | undefined {
  for (const snippet of used.has(name) ? snippets : []) {
    const call = snippet.tokens.find(({ text }, place) => text === name && snippet.tokens[place + 1]?.text === '(');
    if (call) return { snippet, line: call.line };
  }
  return undefined;
}

export function refuseCall(context: Context, name: string, message: string): void {
  const call = findCall(context, name);
  if (call) failAt(context, call.snippet, call.line, message);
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
  const named = [...fields.map(({ text }) => text), ...(escapes ? looseFields(context.snippets) : [])];
  return known.filter((field) => named.includes(field));
}
