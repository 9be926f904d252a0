import type { EntityId, World } from 'bitecs';
import { candidatesOf, hasComponent, holdersOf, isPrefab, onAdd, onGainOrLoss, Prefab } from './bitecs.ts';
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
    const note = (eid: EntityId): void => void newcomers.add(eid);
    listen(world, [onAdd(holdersOf(component), note), onGainOrLoss(Prefab, note)], noteAll);
    noteAll();
    return { name, component, newcomers };
  }),
);

/**
 * `addComponent` and bitecs's deserializers can give a component without the options that make it do anything.
 * A prefab that loses its tag does nothing either. Returns an error for each kind that is new since the last call.
 */
export function findBareComponents(world: World): Error[] {
  keepListening(world);
  const errors: Error[] = [];
  for (const { name, component, newcomers } of newcomersOf(world)) {
    if (newcomers.size === 0) continue;
    const records = recordsByComponent(world).get(component);
    const holders = [...newcomers].filter((eid) => hasComponent(world, eid, component) && !isPrefab(world, eid));
    newcomers.clear();
    const complain = (ids: EntityId[], fault: string): void => {
      const others = ids.length > 1 ? `, like ${ids.length - 1} more,` : '';
      if (ids.length > 0) errors.push(new Error(`Entity ${ids[0]}${others} ${fault}`));
    };
    const [bare, inert] = [
      holders.filter((eid) => !records?.has(eid)),
      holders.filter((eid) => records?.prefabs.has(eid)),
    ];
    complain(bare, `has the ${name} component without its options, so it does nothing. Call add${name}.`);
    complain(inert, `is no longer a prefab, but its ${name} stays inert. Keep the tag, and make an instance with IsA.`);
  }
  return errors;
}
