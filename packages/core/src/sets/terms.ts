import { type EntityId, hasComponent, Prefab, type World } from 'bitecs';
import { show } from '../world/checks.ts';

const OPERATOR = Symbol.for('bitecs-opType');
const OPERANDS = Symbol.for('bitecs-opTerms');

/** A bitecs query, taken apart so that one entity can be checked against it. */
export interface Terms {
  all: object[];
  any: object[];
  none: object[];
}

const LISTS: Record<string, keyof Terms> = { And: 'all', Or: 'any', Not: 'none' };

export function parseTerms(owner: string, terms: readonly object[]): Terms {
  const parsed: Terms = { all: [], any: [], none: [] };
  for (const term of terms as Record<symbol, unknown>[]) {
    if (Object(term) !== term)
      throw new Error(`${owner}: \`with\` holds ${show(term)}. Give components, Not(…) or Or(…).`);
    const components = (term[OPERANDS] ?? [term]) as object[];
    if (components.some((component) => OPERATOR in component)) {
      throw new Error(
        `${owner}: \`with\` nests one operator in another, which bitecs cannot match. Use a tag instead.`,
      );
    }
    parsed[LISTS[(term[OPERATOR] as string) ?? 'And']].push(...components);
  }
  if (parsed.all.length + parsed.any.length === 0) {
    throw new Error(
      `${owner} names no component that its entities have. Declare one, add a tag to \`with\`, or use createPool.`,
    );
  }
  return parsed;
}

function hasAny(world: World, eid: EntityId, components: object[]): boolean {
  for (const component of components) if (hasComponent(world, eid, component)) return true;
  return false;
}

export function hasAll(world: World, eid: EntityId, components: object[]): boolean {
  for (const component of components) if (!hasComponent(world, eid, component)) return false;
  return true;
}

export const matches = (world: World, eid: EntityId, { all, any, none }: Terms): boolean =>
  hasAll(world, eid, all) &&
  (any.length === 0 || hasAny(world, eid, any)) &&
  !hasAny(world, eid, none) &&
  !hasComponent(world, eid, Prefab);
