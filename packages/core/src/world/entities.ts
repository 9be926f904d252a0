import { $internal, type EntityId, type InternalWorld, type World } from 'bitecs';
import { show } from './checks.ts';

/** The bits of an id that index a component's arrays. The rest hold its version. */
export const slotMask = (world: World): number => (world as InternalWorld)[$internal].entityIndex.entityMask;

export const slotOf = (world: World, eid: EntityId): number => eid & slotMask(world);

/** `entityExists` loses track of versioned ids once they are recycled; this map does not. */
export const isAlive = (world: World, eid: EntityId): boolean =>
  (world as InternalWorld)[$internal].entityComponents.has(eid);

export function checkEntity(what: string, world: World, eid: EntityId): void {
  if (!isAlive(world, eid)) {
    throw new Error(`${what}: entity ${show(eid)} is not in this world. Pass an id from addEntity(world).`);
  }
}
