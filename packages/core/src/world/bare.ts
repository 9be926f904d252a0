import type { EntityId, World } from 'bitecs';
import { candidatesOf, hasComponent, holdersOf, isPrefab, onAdd } from './bitecs.ts';
import { getComponents } from './components.ts';
import { reportError } from './errors.ts';
import { listen } from './listen.ts';
import { recordsByComponent } from './records.ts';
import { statePerWorld } from './state.ts';

const WITH_OPTIONS = ['Socket', 'Grid', 'Mosaic', 'Emitter', 'Collider'] as const;

const newcomersOf = statePerWorld((world) =>
  WITH_OPTIONS.map((name) => {
    const component = getComponents(world)[name];
    const newcomers = new Set<EntityId>(candidatesOf(world, holdersOf(component)));
    listen(world, [onAdd(holdersOf(component), (eid) => void newcomers.add(eid))]);
    return { name, component, newcomers };
  }),
);

/** `addComponent` and bitecs's deserializers can give a component without the options that make it do anything. */
export function reportBareComponents(world: World): void {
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
    reportError(world, new Error(message));
  }
}
