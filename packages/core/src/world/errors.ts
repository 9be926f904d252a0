import type { World } from 'bitecs';
import { checkFunction } from './checks.ts';
import { statePerWorld } from './state.ts';

/** Gets each fault once. The message names what failed and what to do. */
export type ErrorHandler = (error: Error) => void;

interface ErrorLog {
  handlers: Set<ErrorHandler>;
  /** Those that no handler has heard of yet. */
  waiting: Error[];
  holds: number;
  /** The first error that `settle` has not rejected with yet. */
  unseen?: Error;
}

const logOf = statePerWorld((): ErrorLog => ({ handlers: new Set(), waiting: [], holds: 0 }));

/**
 * Hears of the faults that no call can throw, such as bad WGSL or a GPU out of memory. With no handler they go to the
 * console. A handler may make any call. Returns a function that removes it.
 */
export function onError(world: World, handler: ErrorHandler): () => void {
  const { handlers } = logOf(world);
  handlers.add(checkFunction('onError: the handler', handler));
  return () => void handlers.delete(handler);
}

export function reportError(world: World, error: Error): void {
  const log = logOf(world);
  log.unseen ??= error;
  log.waiting.push(error);
  deliver(log);
}

/** A handler may remove whatever is being worked on, so it hears nothing until the returned function is called. */
export function holdErrors(world: World): () => void {
  const log = logOf(world);
  log.holds++;
  return () => {
    log.holds--;
    deliver(log);
  };
}

export function withErrorsHeld<Result>(world: World, work: () => Result): Result {
  const release = holdErrors(world);
  try {
    return work();
  } finally {
    release();
  }
}

function deliver(log: ErrorLog): void {
  if (log.holds > 0) return;
  log.holds++;
  for (let error = log.waiting.shift(); error; error = log.waiting.shift()) {
    if (log.handlers.size === 0) console.error(error);
    for (const handler of [...log.handlers]) {
      try {
        if (log.handlers.has(handler)) handler(error);
      } catch (thrown) {
        // As with an event listener, this stops neither the other handlers nor the game's loop.
        console.error(thrown);
      }
    }
  }
  log.holds--;
}

export function throwUnseenError(world: World): void {
  const log = logOf(world);
  const { unseen } = log;
  log.unseen = undefined;
  if (unseen) throw unseen;
}
