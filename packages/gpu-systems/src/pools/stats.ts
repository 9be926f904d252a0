import type { Population } from '@tessera-ecs/core/internal';
import { CENSUS_BYTES, COUNT_OFFSET } from '../columns/census.wgsl.ts';
import { rosterOf } from '../columns/roster.ts';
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
    const [watch, roster] = [watchOf(gpu, pool), rosterOf(gpu, pool)];
    if (!roster.catchUp || watch.version === roster.version || watch.reader.isFull) return;
    watch.version = roster.version;
    watch.reader.read(roster.census, CENSUS_BYTES, roster.births);
  };
  const land = (gpu: Gpu): void =>
    watchOf(gpu, pool).reader.land(({ u: census }, birthsThen) => {
      const [alive, refused] = census.subarray(COUNT_OFFSET / 4);
      const roster = rosterOf(gpu, pool);
      roster.bound = Math.min(roster.bound, alive + roster.births - birthsThen);
      receive({ alive, refused });
    });
  pool.cleanups.add(addReporter(pool.world, 'poolCounts', { send: read, catchUp: read, land }));
}
