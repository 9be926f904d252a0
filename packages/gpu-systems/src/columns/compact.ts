import type { Population } from '@tessera-ecs/core/internal';
import { roundUp } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch } from '../device/kernel.ts';
import { ownedBy } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';
import { columnOf, writeColumn } from './column-buffer.ts';
import { COMPACT_UNIFORMS, compactKernel, compactSmallKernel, SMALL_POOL } from './compact.wgsl.ts';
import { membershipOf } from './membership.ts';
import { scan } from './scan.ts';

const scratchFor = (part: string) =>
  ownedBy((gpu: Gpu, pool: Population) => new GrowingBuffer(gpu, `the ${part} of ${pool.label}`));
const startsOf = /* @__PURE__ */ scratchFor('free list');
const totalsOf = /* @__PURE__ */ scratchFor('partial counts');

/** Lists a pool's members and free slots again, from the ids in its slots. From then on only the GPU knows the count. */
export function compactPool(gpu: Gpu, pool: Population): void {
  const capacity = pool.slotCount;
  const length = roundUp(capacity + 1, 4);
  const ids = columnOf(gpu, pool.entityColumn).fit(length * 4);
  const membership = membershipOf(gpu, pool);
  const uniforms = [recorderOf(gpu).uniforms(COMPACT_UNIFORMS, { capacity })];
  const targets = [writeColumn(gpu, pool.memberColumn), membership.headcount];
  if (capacity <= SMALL_POOL) {
    dispatch(gpu, compactSmallKernel(gpu), 1, uniforms, [ids, ...targets]);
  } else {
    const starts = startsOf(gpu, pool).fit(length * 4);
    // Under a cap of 1, an id counts as one particle and a free slot as none.
    scan(gpu, { counts: ids, starts, scratch: totalsOf(gpu, pool), length, capped: length, cap: 1 });
    dispatch(gpu, compactKernel(gpu), capacity, uniforms, [starts, ...targets]);
  }
  membership.version++;
}
