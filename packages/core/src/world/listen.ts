import type { World } from 'bitecs';
import { countReregistered, type Observer, registryOf } from './bitecs.ts';
import { disposersOf, statePerWorld } from './state.ts';

interface Listener {
  observers: Observer[];
  stops: (() => void)[];
  catchUp?: (wasReset: boolean) => void;
}

const hearingOf = statePerWorld((world) => {
  const listeners = new Set<Listener>();
  disposersOf(world).add(() => listeners.forEach(stop));
  return { listeners, registry: registryOf(world), reregistered: countReregistered(world) };
});

function stop({ stops }: Listener): void {
  for (const each of stops) each();
}

/**
 * Observes until the function that it returns is called, or the world is disposed of. `catchUp` runs when bitecs has
 * dropped the observers for a while, and says whether that was because every entity went.
 */
export function listen(world: World, observers: Observer[], catchUp?: Listener['catchUp']): () => void {
  keepListening(world);
  const { listeners } = hearingOf(world);
  const listener = { observers, stops: observers.map((observe) => observe(world)), catchUp };
  listeners.add(listener);
  return () => {
    stop(listener);
    listeners.delete(listener);
  };
}

/** Observes again after `resetWorld` or `registerComponent`. Call it before trusting what observers have said. */
export function keepListening(world: World): void {
  const hearing = hearingOf(world);
  const wasReset = hearing.registry !== registryOf(world);
  if (!wasReset && hearing.reregistered === countReregistered(world)) return;
  hearing.registry = registryOf(world);
  hearing.reregistered = countReregistered(world);
  for (const listener of hearing.listeners) {
    stop(listener);
    listener.stops = listener.observers.map((observe) => observe(world));
  }
  for (const { catchUp } of hearing.listeners) catchUp?.(wasReset);
}
