import { type EntityId, type ObservableHook, observe, query, removeComponent, removeEntity, type World } from 'bitecs';
import { getComponents } from './components.ts';
import { forgetStates, statePer } from './state.ts';

/** What `disposeWorld` has to undo. It goes through them last first. */
export const disposersOf = /* @__PURE__ */ statePer((_: World) => new Set<() => void>());

/** Observes until the world is disposed of. */
export function listen(world: World, hook: ObservableHook, callback: (eid: EntityId) => void): void {
  disposersOf(world).add(observe(world, hook, callback));
}

/**
 * Frees all that Tessera holds for a world, removes its sockets and components, and lets go of the device.
 * The game's own entities and components stay, and the world can be set up again. Call it around `resetWorld` too.
 */
export function disposeWorld(world: World): void {
  const components = getComponents(world);
  for (const socket of [...query(world, [components.Socket])]) removeEntity(world, socket);
  for (const component of Object.values(components)) {
    for (const eid of [...query(world, [component])]) removeComponent(world, eid, component);
  }
  for (const dispose of [...disposersOf(world)].reverse()) dispose();
  forgetStates(world);
}
