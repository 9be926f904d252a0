const statesByKey = new WeakMap<object, WeakMap<object, unknown>>();

/** Gives a concept state of its own for each key, made on first use and collected with the key. */
export function statePer<Key extends object, State>(create: (key: Key) => State): (key: Key) => State {
  return function stateOf(key) {
    const states = statesByKey.get(key) ?? new WeakMap<object, unknown>();
    const state = states.get(stateOf);
    if (state !== undefined) return state as State;
    statesByKey.set(key, states);
    const created = create(key);
    states.set(stateOf, created);
    return created;
  };
}

/** Every concept starts afresh for this key. */
export function forgetStates(key: object): void {
  statesByKey.delete(key);
}
