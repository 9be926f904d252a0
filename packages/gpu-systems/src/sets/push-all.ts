import { editWhole, setsOf, simulatedColumns } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { markAll } from './marks.ts';

/**
 * Overwrites every simulated attribute on the GPU with what its component holds at this call, as after loading into
 * a live world. It is the other half of `readBackAll`. The attributes of `mirrorWhenMarked` go up too.
 */
export function pushAll(world: World): void {
  for (const column of new Set(setsOf(world).flatMap((set) => simulatedColumns('pushAll', set))))
    editWhole(world, column);
  markAll(
    world,
    setsOf(world).flatMap((set) => set.marked),
  );
}
