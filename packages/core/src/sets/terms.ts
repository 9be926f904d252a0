import type { EntityId, World } from 'bitecs';
import { hasComponent, isPrefab, Prefab, readTerm } from '../world/bitecs.ts';
import { show } from '../world/checks.ts';

/** A bitecs query, taken apart so that one entity can be checked against it. */
export interface Terms {
  all: object[];
  any: object[];
  none: object[];
}

/** `what` starts the error's sentence, as in 'Set "birds": `with`'. */
export function parseTerms(what: string, terms: readonly unknown[]): Terms {
  const read = (term: unknown) => {
    const parts = Object(term) === term ? readTerm(term as object) : show(term);
    if (typeof parts === 'string') throw new Error(`${what} holds ${parts}. Give components, Not(…) or Or(…).`);
    return parts;
  };
  const parsed: Terms = { all: [], any: [], none: [] };
  for (const { list, components } of Array.from(terms, read)) {
    if (components.some((component) => read(component).components[0] !== component)) {
      throw new Error(`${what} nests one operator in another, which bitecs cannot match. Use a tag instead.`);
    }
    parsed[list].push(...(components as object[]));
  }
  const isExcluded = (component: object): boolean => parsed.none.includes(component) || component === Prefab;
  if (parsed.all.some(isExcluded) || (parsed.any.length > 0 && parsed.any.every(isExcluded))) {
    throw new Error(`${what} can match nothing: it asks for Prefab, or for a component and against it. Take one out.`);
  }
  return parsed;
}

function hasAny(world: World, eid: EntityId, components: object[]): boolean {
  for (const component of components) if (hasComponent(world, eid, component)) return true;
  return false;
}

function hasAll(world: World, eid: EntityId, components: object[]): boolean {
  for (const component of components) if (!hasComponent(world, eid, component)) return false;
  return true;
}

export const matches = (world: World, eid: EntityId, { all, any, none }: Terms): boolean =>
  hasAll(world, eid, all) &&
  (any.length === 0 || hasAny(world, eid, any)) &&
  !hasAny(world, eid, none) &&
  !isPrefab(world, eid);
