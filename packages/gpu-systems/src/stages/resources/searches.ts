import {
  checkChoice,
  checkEntries,
  checkIdentifier,
  checkList,
  checkNumber,
  checkOptions,
  isGiven,
  type Population,
  populationOf,
  positionOf,
} from '@tessera-ecs/core/internal';
import { parseSnippet, type Snippet } from '../../wgsl/snippet.ts';
import { type Context, widen } from '../code/context.ts';
import { searchExpander } from '../code/loops.wgsl.ts';
import { declareSearch, radiusName } from '../code/search.wgsl.ts';
import type { SearchOptions } from '../options.ts';
import type { Setting } from '../recipe.ts';
import type { Resource, ResourceKind } from './resource.ts';

export interface Search {
  name: string;
  sets: Population[];
  /** For `reach`: the rings of cells around the own one. */
  rings?: number;
  /** What the game sees and sets. */
  live: { radius: number | undefined };
  radiusCode?: Snippet;
  around?: Snippet;
  nearest?: number;
  most?: number;
  /** The fields of `other` that it may add to. */
  adds: string[];
}

/** The candidates are kept in a thread's registers. */
const MOST_NEAREST = 64;

export interface Searches extends Resource {
  all: Search[];
  needs: Population[];
}

/** What `for (other in …)` loops over. `neighbors` and `searches` each leave alone what the other has declared. */
export const searches: ResourceKind<Searches> = {
  options: ['neighbors', 'searches'],
  describe(setting, { neighbors, searches: named }, old) {
    const { label } = setting;
    const given = checkEntries(`${label}: searches`, named || {});
    if (neighbors && named?.neighbors) throw new Error(`${label} gives the search "neighbors" twice. Keep one.`);
    if (isGiven(neighbors)) given.unshift(['neighbors', neighbors]);
    if ((neighbors || named) && !setting.grid) {
      throw new Error(`${label} searches, and has no grid to search through. Give it \`grid\`.`);
    }
    const kept = old?.all.filter(({ name }) => name === 'neighbors' || !named) ?? [];
    const both = [...kept, ...given.map(([name, options]) => describeSearch(setting, name, options))];
    const all = [...new Map(both.map((search) => [search.name, search])).values()];
    return {
      all,
      needs: all.flatMap(({ sets }) => sets),
      changes: all.flatMap(({ sets, adds }) =>
        sets.flatMap((population) =>
          adds.flatMap((name) => population.attributes.get(name) ?? []).map(({ column }) => ({ population, column })),
        ),
      ),
      snippets: all.flatMap(({ radiusCode, around }) => [radiusCode ?? [], around ?? []].flat()),
      plan(context) {
        context.expandLoop = (snippet) => searchExpander(context, all, snippet);
      },
      declare: (context) => declareSearches(context, all),
    };
  },
};

function declareSearches(context: Context, all: Search[]): string {
  const { recipe, bindings } = context;
  const loops = [...recipe.body.loops, ...recipe.functions.loops];
  const code = all.map((search) => {
    const radius = bindings.value(`radius_${search.name}`, 'f32', () => search.live.radius ?? 0);
    context.enter.push(`${radiusName(search)} = ${radius};`);
    const isLooped = loops.some((loop) => loop.search === search.name);
    return `var<private> ${radiusName(search)}: f32;${isLooped ? declareSearch(context, search) : ''}`;
  });
  if (all.every(({ around }) => around)) return code.join('\n');
  context.neededFields.add('position');
  return [...code, `fn tessera_myPoint() -> vec3f { return ${widen(context, 'me.position')}; }`].join('\n');
}

function describeSearch({ label: owner, world, domain }: Setting, name: string, options: SearchOptions): Search {
  const own = domain.population as Population;
  checkIdentifier(`${owner}: a search`, name);
  const what = `${owner}: the search "${name}"`;
  checkOptions(what, options, ['radius', 'reach', 'of', 'around', 'nearest', 'most', 'adds']);
  const { radius, reach, of = own.handle, around, nearest, most } = options;
  if ((radius === undefined) === (reach === undefined))
    throw new Error(`${what} needs exactly one of radius and reach.`);
  if (nearest !== undefined && checkNumber(`${what}: nearest`, nearest, 'count') > MOST_NEAREST) {
    throw new Error(
      `${what}: nearest is ${nearest}, and the limit is ${MOST_NEAREST}. Leave it out to visit all within the radius.`,
    );
  }
  const sets = [of].flat().map((particles) => populationOf(`${what}: of`, particles, world));
  if (sets.length === 0 || new Set(sets).size < sets.length)
    throw new Error(`${what}: \`of\` has to list at least one set, and each once.`);
  for (const set of around === undefined ? [own, ...sets] : sets) positionOf(what, set);
  return {
    name,
    sets,
    rings:
      reach === undefined
        ? undefined
        : ['cell', 'adjacent'].indexOf(checkChoice(`${what}: reach`, reach, ['cell', 'adjacent'])),
    live: liveRadius(what, radius),
    radiusCode: typeof radius === 'string' ? parseSnippet(owner, `${name}.radius`, radius) : undefined,
    around: around === undefined ? undefined : parseSnippet(owner, `${name}.around`, around),
    nearest,
    most: most === undefined ? undefined : Math.min(checkNumber(`${what}: most`, most, 'count'), 2 ** 31),
    adds: [...new Set(checkList(`${what}: adds`, options.adds))],
  };
}

function liveRadius(what: string, given: SearchOptions['radius']): Search['live'] {
  const check = (value: unknown): number => checkNumber(`${what}: radius`, value, 'nonNegative');
  let radius = given === undefined || typeof given === 'string' ? undefined : check(given);
  return {
    get radius() {
      return radius;
    },
    set radius(value) {
      if (radius === undefined) throw new Error(`${what} has no number for a radius. Give it one with replaceStage.`);
      radius = check(value);
    },
  };
}
