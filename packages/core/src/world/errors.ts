import type { World } from 'bitecs';
import { statePer } from './state.ts';

/** Gets each fault once. The message names what failed and what to do. */
export type ErrorHandler = (error: Error) => void;

interface ErrorLog {
  handlers: Set<ErrorHandler>;
  /** The first error that `settle` has not rejected with yet. */
  unseen?: Error;
}

const logOf = statePer((_: World): ErrorLog => ({ handlers: new Set() }));

/**
 * Hears of the faults that no call can throw, such as bad WGSL or a GPU out of memory.
 * With no handler they go to the console. Returns a function that removes the handler.
 */
export function onError(world: World, handler: ErrorHandler): () => void {
  const { handlers } = logOf(world);
  handlers.add(handler);
  return () => void handlers.delete(handler);
}

export function reportError(world: World, error: Error): void {
  const log = logOf(world);
  log.unseen ??= error;
  if (log.handlers.size === 0) console.error(error);
  for (const handler of log.handlers) handler(error);
}

export function throwUnseenError(world: World): void {
  const log = logOf(world);
  const { unseen } = log;
  log.unseen = undefined;
  if (unseen) throw unseen;
}
