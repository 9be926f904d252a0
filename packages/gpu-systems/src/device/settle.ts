import { throwUnseenError } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { gpuOf } from './gpu.ts';

export async function settle(world: World): Promise<void> {
  const gpu = gpuOf(world);
  await gpu.device.queue.onSubmittedWorkDone();
  while (gpu.pending.size > 0) await Promise.all(gpu.pending);
  throwUnseenError(world);
}
