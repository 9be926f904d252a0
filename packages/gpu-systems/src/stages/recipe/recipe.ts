import {
  type Attribute,
  attributeOf,
  checkIdentifier,
  checkList,
  checkNumber,
  type Grid,
  type Population,
  populationOf,
} from '@tessera-ecs/core/internal';
import type { Struct } from '../../device/layout.ts';
import { isBuiltIn } from '../../wgsl/names.ts';
import { describeAt, parseSnippet, type Snippet } from '../../wgsl/snippet.ts';
import { globalNames } from '../../wgsl/usage.ts';
import type { StageCode } from '../options.ts';
import type { EventType } from './events.ts';
import { describeInputs, type Inputs } from './inputs.ts';
import { describeParams, type Params } from './params.ts';
import { describeSearch, type Search } from './searches.ts';

/** Makes a shader run for newborn particles, in place of members. Its code declares the three functions below. */
export interface Birth {
  /** Declared as `tessera_birth`. */
  uniforms: Struct;
  /** `tessera_isBorn(i) -> bool`, `tessera_newEntity(slot) -> u32` and `tessera_placeNewborn(i)`. */
  code: string;
}

/** A stage's options, checked: everything that its shader is made from. */
export interface Recipe {
  /** Starts an error's sentence, as in `Stage "steer"`. */
  label: string;
  population: Population;
  grid?: Grid;
  events: EventType[];
  birth?: Birth;
  /** The parameters of the group that it was added to. */
  inherited?: Params;
  body: Snippet;
  functions: Snippet;
  writes: Attribute[];
  searches: Search[];
  reads: [name: string, set: Population][];
  params: Params;
  inputs: Inputs;
  seed: number;
}

export const CODE_OPTIONS = [
  'wgsl',
  'functions',
  'writes',
  'neighbors',
  'searches',
  'reads',
  'params',
  'inputs',
  'seed',
];

export function describeRecipe(
  base: Pick<Recipe, 'label' | 'population' | 'grid' | 'events' | 'birth' | 'inherited'>,
  code: StageCode,
): Recipe {
  const { label } = base;
  const blank: Recipe = {
    ...base,
    body: parseSnippet(label, 'wgsl', code.wgsl),
    functions: parseSnippet(label, 'functions', ''),
    writes: [],
    searches: [],
    reads: [],
    params: describeParams(label, {}, base.inherited),
    inputs: describeInputs(label, {}),
    seed: 0,
  };
  return reviseRecipe(blank, { ...code, wgsl: undefined });
}

/** What is not given stays, with the values that the game has set since. */
export function reviseRecipe(old: Recipe, code: Partial<StageCode>): Recipe {
  const { label, population } = old;
  const recipe = { ...old };
  if (code.wgsl !== undefined) recipe.body = parseSnippet(label, 'wgsl', code.wgsl);
  if (code.functions !== undefined) recipe.functions = parseFunctions(label, code.functions);
  if (code.writes)
    recipe.writes = [...new Set(checkList(`${label}: writes`, code.writes))].map((name) => writable(old, name));
  if (code.params) recipe.params = describeParams(label, code.params, old.inherited);
  if (code.inputs) recipe.inputs = describeInputs(label, code.inputs);
  if (code.seed !== undefined) recipe.seed = checkNumber(`${label}: seed`, code.seed, 'whole');
  if (code.reads) {
    recipe.reads = Object.entries(code.reads).map(([name, particles]) => {
      checkIdentifier(`${label}: a set in \`reads\``, name);
      return [name, populationOf(`${label}: reads.${name}`, particles, population.world)];
    });
  }
  if (code.neighbors || code.searches) recipe.searches = reviseSearches(old, code);
  return recipe;
}

function parseFunctions(label: string, source: string): Snippet {
  const snippet = parseSnippet(label, 'functions', source);
  const shadow = globalNames(snippet.tokens).find(({ text }) => isBuiltIn(text));
  if (!shadow) return snippet;
  const message = `"${shadow.text}" is built into WGSL, and Tessera's code relies on it. Rename yours.`;
  throw new Error(`${label}, ${describeAt(snippet, shadow.line, message)}`);
}

/** `neighbors` and `searches` each leave alone what the other has declared. */
function reviseSearches(old: Recipe, { neighbors, searches }: Partial<StageCode>): Search[] {
  const { label, population } = old;
  if (neighbors && searches?.neighbors) throw new Error(`${label} gives the search "neighbors" twice. Keep one.`);
  if (!old.grid) throw new Error(`${label} searches, and has no grid to search through. Give it \`grid\`.`);
  const given = Object.entries({ ...(neighbors && { neighbors }), ...searches });
  const kept = old.searches.filter(({ name }) => name === 'neighbors' || !searches);
  const all = [...kept, ...given.map(([name, options]) => describeSearch(label, population, name, options))];
  return [...new Map(all.map((search) => [search.name, search])).values()];
}

function writable({ label, population }: Recipe, name: string): Attribute {
  const attribute = attributeOf(`${label}: writes`, population, name);
  if (attribute.simulated) return attribute;
  throw new Error(
    `${label} writes "${name}", which the game owns. ` +
      'Move it from `mirror` to `simulate` in createParticles, or take it out of `writes`.',
  );
}

export const snippetsOf = ({ body, functions, searches }: Recipe): Snippet[] =>
  [body, functions, ...searches.flatMap((search) => [search.radiusCode, search.around])].filter(
    (snippet) => snippet !== undefined,
  );

/** The sets that it needs beside its own. */
export const othersOf = ({ searches, reads, events, population }: Recipe): Population[] =>
  [
    ...searches.flatMap((search) => search.sets),
    ...reads.map(([, set]) => set),
    ...events.flatMap((event) => event.other ?? []),
  ].filter((set) => set !== population);
