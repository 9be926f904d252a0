import type { World } from 'bitecs';
import { contextOf } from './bitecs.ts';

const statesByKey = new WeakMap<object, WeakMap<object, unknown>>();

/** Gives a concept state of its own for each key, made on first use and collected with the key. */
export function statePer<Key extends object, State>(create: (key: Key) => State): (key: Key) => State {
  return function stateOf(key) {
    const state = statesByKey.get(key)?.get(stateOf);
    if (state !== undefined) return state as State;
    const created = create(key);
    statesByKey.set(key, (statesByKey.get(key) ?? new WeakMap<object, unknown>()).set(stateOf, created));
    return created;
  };
}

/** The same for a world. Whatever takes one from the game comes through here, and so refuses anything else. */
export const statePerWorld = <State>(create: (world: World) => State): ((world: World) => State) =>
  statePer((world: World) => {
    contextOf(world);
    return create(world);
  });

/** What `disposeWorld` has to undo. It goes through them last first. */
export const disposersOf = /* @__PURE__ */ statePerWorld(() => new Set<() => void>());

export const hasStates = (key: object): boolean => statesByKey.has(key);

/** Every concept starts afresh for this key. */
export function forgetStates(key: object): void {
  statesByKey.delete(key);
}
