/** Gives a concept state of its own for each key, made on first use and collected with the key. */
export function statePer<Key extends object, State>(create: (key: Key) => State): (key: Key) => State {
  const states = new WeakMap<Key, State>();
  return (key) => {
    let state = states.get(key);
    if (state === undefined) {
      state = create(key);
      states.set(key, state);
    }
    return state;
  };
}
