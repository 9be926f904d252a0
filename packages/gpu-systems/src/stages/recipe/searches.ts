import {
  checkChoice,
  checkIdentifier,
  checkNumber,
  checkOptions,
  type Population,
  populationOf,
  positionOf,
} from '@tessera-ecs/core/internal';
import { parseSnippet, type Snippet } from '../../wgsl/snippet.ts';
import type { SearchOptions } from '../options.ts';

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
}

/** The candidates are kept in a thread's registers. */
const MOST_NEAREST = 64;

export function describeSearch(owner: string, own: Population, name: string, options: SearchOptions): Search {
  checkIdentifier(`${owner}: a search`, name);
  const what = `${owner}: the search "${name}"`;
  checkOptions(what, options, ['radius', 'reach', 'of', 'around', 'nearest']);
  const { radius, reach, of = own.handle, around, nearest } = options;
  if ((radius === undefined) === (reach === undefined))
    throw new Error(`${what} needs exactly one of radius and reach.`);
  if (nearest !== undefined && checkNumber(`${what}: nearest`, nearest, 'count') > MOST_NEAREST) {
    throw new Error(
      `${what}: nearest is ${nearest}, and the limit is ${MOST_NEAREST}. Leave it out to visit all within the radius.`,
    );
  }
  const sets = [of].flat().map((particles) => populationOf(`${what}: of`, particles, own.world));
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
