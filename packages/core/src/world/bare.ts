import type { EntityId, World } from 'bitecs';
import { candidatesOf, hasComponent, holdersOf, isPrefab, onAdd } from './bitecs.ts';
import { getComponents } from './components.ts';
import { keepListening, listen } from './listen.ts';
import { recordsByComponent } from './records.ts';
import { statePerWorld } from './state.ts';

const WITH_OPTIONS = ['Socket', 'Grid', 'Mosaic', 'Emitter', 'Collider'] as const;

const newcomersOf = statePerWorld((world) =>
  WITH_OPTIONS.map((name) => {
    const component = getComponents(world)[name];
    const newcomers = new Set<EntityId>();
    const noteAll = (): void => {
      for (const eid of candidatesOf(world, holdersOf(component))) newcomers.add(eid);
    };
    listen(world, [onAdd(holdersOf(component), (eid) => void newcomers.add(eid))], noteAll);
    noteAll();
    return { name, component, newcomers };
  }),
);

/**
 * `addComponent` and bitecs's deserializers can give a component without the options that make it do anything.
 * Returns an error for each component that has been given so since the last call.
 */
export function findBareComponents(world: World): Error[] {
  keepListening(world);
  const errors: Error[] = [];
  for (const { name, component, newcomers } of newcomersOf(world)) {
    if (newcomers.size === 0) continue;
    const records = recordsByComponent(world).get(component);
    const bare = [...newcomers].filter(
      (eid) => !records?.has(eid) && hasComponent(world, eid, component) && !isPrefab(world, eid),
    );
    newcomers.clear();
    if (bare.length === 0) continue;
    const who = `Entity ${bare[0]}${bare.length > 1 ? `, like ${bare.length - 1} more,` : ''}`;
    const message = `${who} has the ${name} component without its options, so it does nothing. Call add${name}.`;
    errors.push(new Error(message));
  }
  return errors;
}
