import type { World } from 'bitecs';
import { checkNumber } from './checks.ts';
import { statePerWorld } from './state.ts';

export interface Clock {
  /** The length of this frame, in seconds. */
  delta: number;
  /** Seconds up to the end of this frame. */
  elapsed: number;
  /** Counts from 0. */
  frame: number;
}

const clockOf = statePerWorld((): Clock & { nextDelta?: number } => ({ delta: 0, elapsed: 0, frame: -1 }));

/** Gives the length of the coming frames, in seconds. It holds until it is set again. */
export function setDelta(world: World, seconds: number): void {
  clockOf(world).nextDelta = checkNumber('setDelta: the length of a frame', seconds, 'nonNegative');
}

export function advanceClock(world: World): Readonly<Clock> {
  const clock = clockOf(world);
  if (clock.nextDelta === undefined) {
    throw new Error('This world has no frame length yet. Call setDelta(world, seconds) before the first frame.');
  }
  clock.delta = clock.nextDelta;
  clock.elapsed += clock.delta;
  clock.frame++;
  return clock;
}

/** How many frames have begun. Unlike `readClock`, it may be asked before the first. */
export const framesBegun = (world: World): number => clockOf(world).frame + 1;

export function readClock(world: World): Readonly<Clock> {
  const clock = clockOf(world);
  if (clock.frame < 0) {
    throw new Error('The clock has not started. Call setDelta(world, seconds), and run poseSystem before stageSystem.');
  }
  return clock;
}
