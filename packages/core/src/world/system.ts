import type { World } from 'bitecs';
import { holdErrors } from './errors.ts';
import { keepListening } from './listen.ts';
import { statePerWorld } from './state.ts';

const runningOf = statePerWorld(() => ({ isRunning: false }));

/** Whether this is a callback from the middle of a system, as `beforeFrame` is. */
export const isInSystem = (world: World): boolean => runningOf(world).isRunning;

/** Runs one of Tessera's systems. `onError` hears of its faults once it has ended, when any call is safe. */
export function asSystem<W extends World>(world: W, work: () => unknown): W {
  const running = runningOf(world);
  if (running.isRunning) {
    throw new Error("One of Tessera's systems was called from within another. Call it from the game's loop.");
  }
  keepListening(world);
  const releaseErrors = holdErrors(world);
  running.isRunning = true;
  try {
    work();
  } finally {
    running.isRunning = false;
    releaseErrors();
  }
  return world;
}
