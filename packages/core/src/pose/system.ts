import type { World } from 'bitecs';
import { reportBareComponents } from '../world/bare.ts';
import { advanceClock } from '../world/clock.ts';
import { asSystem } from '../world/system.ts';
import { advanceMotion } from './motion.ts';
import { followSocket, socketsOf } from './socket.ts';

/** Advances the clock, motion and sockets. It needs no device. */
export function poseSystem<W extends World>(world: W): W {
  return asSystem(world, () => {
    const { delta, isPaused } = advanceClock(world);
    if (!isPaused) advanceMotion(world, delta);
    for (const eid of socketsOf(world).keys()) followSocket(world, eid);
    reportBareComponents(world);
  });
}
