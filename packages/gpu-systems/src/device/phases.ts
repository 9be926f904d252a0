import { statePer } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { attempt, type Gpu } from './gpu.ts';

/**
 * The parts of a frame, in order. `catchUp` is not one: `settle` runs it, to ask for whatever a frame put off.
 * Features enter themselves on first use, so that a program bundles only those that it calls.
 */
export type Phase = 'mirror' | 'emit' | 'simulate' | 'report' | 'submit' | 'land' | 'catchUp';

export type Step = (gpu: Gpu) => void;

const stepsOf = statePer((_: World) => new Map<Phase, Set<Step>>());

/** A step runs once in its phase, however often it is entered. Returns a function that takes the steps out. */
export function onPhases(world: World, steps: Partial<Record<Phase, Step>>): () => void {
  const all = stepsOf(world);
  const entries = Object.entries(steps) as [Phase, Step][];
  for (const [phase, step] of entries) all.set(phase, (all.get(phase) ?? new Set<Step>()).add(step));
  return () => {
    for (const [phase, step] of entries) all.get(phase)?.delete(step);
  };
}

export function runPhase(gpu: Gpu, phase: Phase): void {
  for (const step of stepsOf(gpu.world).get(phase) ?? []) {
    // A mirror that throws has changed nothing, and the game can mend the cause and go on.
    if (phase === 'mirror') step(gpu);
    else attempt(gpu, step, () => step(gpu));
  }
}
