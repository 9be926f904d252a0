import type { EntityId, World } from 'bitecs';
import { isAlive, slotMask } from './bitecs.ts';
import { show } from './checks.ts';
import { keepListening } from './listen.ts';

export const slotOf = (world: World, eid: EntityId): number => eid & slotMask(world);

export function checkEntity(what: string, world: World, eid: EntityId): void {
  keepListening(world);
  if (!isAlive(world, eid)) {
    throw new Error(`${what}: entity ${show(eid)} is not in this world. Pass an id from addEntity(world).`);
  }
}

/** One id, or any number of them. */
export function checkIds(what: string, value: EntityId | Iterable<EntityId>): EntityId[] {
  if (typeof value === 'number') return [value];
  if (
    typeof value === 'object' &&
    value !== null &&
    (Symbol.iterator in value || (value as number[]).length < 2 ** 26)
  ) {
    return Array.from(value);
  }
  throw new Error(`${what} is ${show(value)}. Give an entity's id, or a list of them.`);
}
