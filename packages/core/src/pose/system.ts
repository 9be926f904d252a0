import type { World } from 'bitecs';
import { findBareComponents } from '../world/bare.ts';
import { advanceClock } from '../world/clock.ts';
import { reportError } from '../world/errors.ts';
import { asSystem } from '../world/system.ts';
import { followSockets } from './follow.ts';
import { advanceMotion } from './motion.ts';

/** Advances the clock, motion and sockets. It needs no device. */
export function poseSystem<W extends World>(world: W): W {
  return asSystem(world, () => {
    const { delta, isPaused } = advanceClock(world);
    if (!isPaused) advanceMotion(world, delta);
    followSockets(world);
    for (const error of findBareComponents(world)) reportError(world, error);
  });
}
