import { rosterOf } from '../columns/roster.ts';
import type { Gpu } from '../device/gpu.ts';
import { dispatch } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { BATCH_UNIFORMS, enrolKernel } from './batch.wgsl.ts';
import type { Pool } from './pool.ts';

/** Particles that are born together, into the free slots that follow a pool's members. */
export type Batch = Record<'count' | 'capacity' | 'serial', number>;

export function nextBatch(pool: Pool, count: number): Batch {
  const slots = pool.slotMask + 1;
  // It is never 0, so that no id is.
  const serial = 1 + (pool.runs++ % (2 ** 32 / slots - 1));
  return { count: Math.min(count, 0xffffffff), capacity: pool.slotCount, serial: serial * slots };
}

export function enrol(gpu: Gpu, pool: Pool, batch: Batch): void {
  const roster = rosterOf(gpu, pool);
  dispatch(gpu, enrolKernel(gpu), 1, [recorderOf(gpu).uniforms(BATCH_UNIFORMS, batch)], [roster.census]);
  roster.bound = Math.min(batch.capacity, roster.bound + batch.count);
  roster.births += batch.count;
  roster.version++;
}
