import type { World } from 'bitecs';
import { checkFlag, checkNumber } from './checks.ts';
import { statePerWorld } from './state.ts';

export interface Clock {
  /** The length of this frame, in seconds. */
  delta: number;
  /** Seconds up to the end of this frame. */
  elapsed: number;
  /** Counts from 0. */
  frame: number;
  /** Whether this frame is a paused one, which changes none of the above but `delta`. */
  isPaused: boolean;
  /** How many paused frames there have been. */
  pausedFrames: number;
}

const clockOf = statePerWorld((): Clock & { nextDelta?: number; willPause?: boolean } => ({
  delta: 0,
  elapsed: 0,
  frame: -1,
  isPaused: false,
  pausedFrames: 0,
}));

/** Gives the length of the coming frames, in seconds. It holds until it is set again. */
export function setDelta(world: World, seconds: number): void {
  clockOf(world).nextDelta = checkNumber('setDelta: the length of a frame', seconds, 'nonNegative');
}

/**
 * From the next frame on, no stage, emitter or motion runs and the clock stands. The mirror, questions, drawing and
 * the mosaic go on, so keep running the systems.
 */
export function setPaused(world: World, paused: boolean): void {
  clockOf(world).willPause = checkFlag('setPaused: paused', paused ?? null);
}

export function advanceClock(world: World): Readonly<Clock> {
  const clock = clockOf(world);
  if (clock.willPause) return Object.assign(clock, { delta: 0, isPaused: true, pausedFrames: clock.pausedFrames + 1 });
  if (clock.nextDelta === undefined) {
    throw new Error('This world has no frame length yet. Call setDelta(world, seconds) before the first frame.');
  }
  clock.isPaused = false;
  clock.delta = clock.nextDelta;
  clock.elapsed += clock.delta;
  clock.frame++;
  return clock;
}

/** How many frames have begun, paused or not. Unlike `readClock`, it may be asked before the first. */
export function framesBegun(world: World): number {
  const { frame, pausedFrames } = clockOf(world);
  return frame + 1 + pausedFrames;
}

export function readClock(world: World): Readonly<Clock> {
  if (framesBegun(world) === 0) {
    throw new Error('The clock has not started. Call setDelta(world, seconds), and run poseSystem before stageSystem.');
  }
  return clockOf(world);
}
