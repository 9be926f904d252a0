import type { Population } from '@tessera-ecs/core/internal';
import { COUNT_OFFSET, HEADCOUNT_BYTES } from '../columns/headcount.wgsl.ts';
import { membershipOf } from '../columns/membership.ts';
import type { Gpu } from '../device/gpu.ts';
import { ownedBy } from '../device/owned.ts';
import { Reader } from '../device/reader.ts';
import { addReporter } from '../device/tasks.ts';

/** How full a pool was a frame or two ago. */
export interface PoolStats {
  alive: number;
  /** How many were not born because the pool was full, since it was made. */
  refused: number;
}

const watchOf = ownedBy((gpu: Gpu, pool: Population) => {
  const reader = new Reader<number>(gpu, `the figures of ${pool.label}`);
  return { reader, version: -1, destroy: () => reader.destroy() };
});

export function watchPool(pool: Population, receive: (stats: PoolStats) => void): void {
  const read = (gpu: Gpu): void => {
    const [watch, membership] = [watchOf(gpu, pool), membershipOf(gpu, pool)];
    if (!membership.catchUp || watch.version === membership.version || watch.reader.isFull) return;
    watch.version = membership.version;
    watch.reader.read(membership.headcount, HEADCOUNT_BYTES, membership.births);
  };
  const land = (gpu: Gpu): void =>
    watchOf(gpu, pool).reader.land(({ u: headcount }, birthsThen) => {
      const [alive, refused] = headcount.subarray(COUNT_OFFSET / 4);
      const membership = membershipOf(gpu, pool);
      membership.bound = Math.min(membership.bound, alive + membership.births - birthsThen);
      receive({ alive, refused });
    });
  pool.cleanups.add(addReporter(pool.world, 'poolCounts', { send: read, catchUp: read, land }));
}
