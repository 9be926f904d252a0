import { type EntityId, onRemove, type World } from 'bitecs';
import { type Components, getComponents } from './components.ts';
import { disposersOf, listen } from './dispose.ts';
import { statePer } from './state.ts';

/**
 * Keeps what does not fit in a component's arrays, for as long as the entity has the component.
 * `release` runs when a record goes.
 */
export function recordsOf<Item>(
  component: keyof Components,
  release?: (record: Item, world: World) => void,
): (world: World) => Map<EntityId, Item> {
  return statePer((world: World) => {
    const records = new Map<EntityId, Item>();
    const drop = (eid: EntityId): void => {
      const record = records.get(eid);
      records.delete(eid);
      if (record) release?.(record, world);
    };
    listen(world, onRemove(getComponents(world)[component]), drop);
    // `resetWorld` removes entities without a word to their observers.
    disposersOf(world).add(() => [...records.keys()].forEach(drop));
    return records;
  });
}
