import { poseSystem } from '@tessera-ecs/core';
import { readClock } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { isStalled } from './backlog.ts';
import { gpuOf, isLost } from './gpu.ts';
import { type Phase, runPhase } from './phases.ts';

function run<W extends World>(world: W, ...phases: Phase[]): W {
  const gpu = gpuOf(world);
  if (isLost(gpu)) return world;
  for (const phase of phases) if (phase === 'land' || !isStalled(gpu)) runPhase(gpu, phase);
  return world;
}

/** Takes in joins, leaves, pushes and the mirrored attributes as they are now. */
export const mirrorSystem = <W extends World>(world: W): W => run(world, 'mirror');

/** Runs emitters, fills grids, runs the stages, and submits the frame's work. */
export function stageSystem<W extends World>(world: W): W {
  // Throws if poseSystem has never run.
  readClock(world);
  return run(world, 'emit', 'simulate', 'report', 'submit');
}

/** Writes the results that have arrived into the components. Only this and `settle` write to them. */
export const readBackSystem = <W extends World>(world: W): W => run(world, 'land');

/** One frame: `poseSystem`, `mirrorSystem`, `stageSystem` and `readBackSystem`. It never waits. */
export function tesseraSystem<W extends World>(world: W): W {
  // A frame that cannot run must not advance the clock.
  gpuOf(world);
  return readBackSystem(stageSystem(mirrorSystem(poseSystem(world))));
}
