import { throwUnseenError } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { type Gpu, gpuOf, isLost } from './gpu.ts';
import { runPhase } from './phases.ts';

/** Submits, waits for the GPU, and lands what has arrived. */
export async function drain(gpu: Gpu): Promise<void> {
  runPhase(gpu, 'submit');
  await Promise.all([gpu.device.queue.onSubmittedWorkDone(), ...gpu.pending]);
  if (!isLost(gpu)) runPhase(gpu, 'land');
}

/**
 * Resolves once everything submitted so far has run and landed in the components, and rejects with the first
 * shader or GPU error since the last call. It is for tests and tools: a frame never needs it.
 */
export async function settle(world: World): Promise<void> {
  const gpu = gpuOf(world);
  await drain(gpu);
  if (!isLost(gpu)) runPhase(gpu, 'catchUp');
  await drain(gpu);
  throwUnseenError(world);
}
