import type { World } from 'bitecs';
import { candidatesOf, hasComponent, holdersOf, isAlive, isWorld, removeComponent, removeEntity } from './bitecs.ts';
import { getComponents } from './components.ts';
import { keepListening } from './listen.ts';
import { disposersOf, forgetStates, hasStates } from './state.ts';

/**
 * Frees all that Tessera holds for a world, removes its sockets and components, and lets go of the device.
 * The game's own entities and components stay, and the world can be set up again.
 */
export function disposeWorld(world: World): void {
  // A deleted world has no entities left, but may still have buffers.
  if (isWorld(world) || !hasStates(world)) removeComponents(world);
  for (const dispose of [...disposersOf(world)].reverse()) dispose();
  forgetStates(world);
}

function removeComponents(world: World): void {
  keepListening(world);
  const { Socket, ...others } = getComponents(world);
  for (const component of [Socket, ...Object.values(others)]) {
    for (const eid of candidatesOf(world, holdersOf(component))) {
      if (!isAlive(world, eid) || !hasComponent(world, eid, component)) continue;
      if (component === Socket) removeEntity(world, eid);
      else removeComponent(world, eid, component);
    }
  }
}
