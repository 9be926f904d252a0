import { readPose, socketsOf } from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import { copyAnchor, hasPose, type Placement, placementOf } from '../anchors/placement.ts';
import { nextLitter } from '../columns/litter.ts';
import { findGpu, type Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { rotationMatrix } from '../device/layout.ts';
import { ownedBy } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';
import { BIRTH_UNIFORMS, newbornsBatch } from '../stages/domains/newborns.ts';
import type { ParamValues } from '../stages/resources/params.ts';
import { frameTime } from '../stages/run.ts';
import { runVersions, type Versions } from '../stages/versions.ts';
import type { Pool } from './pool.ts';
import type { Spread } from './shape.ts';

export interface Emitter {
  readonly eid: EntityId;
  readonly pool: Pool;
  readonly versions: Versions;
  spread: Spread;
  /** The next point of a lattice. */
  cursor: number;
  isRemoved?: boolean;
}

/** Called when a batch is ordered. What it returns says where the batch is born. */
type Locate = (emitter: Emitter, order: number) => (gpu: Gpu) => Placement;

export const followEmitter: Locate = (emitter) => (gpu) => placementOf(gpu, emitter.eid);

const anchorsOf = ownedBy((gpu: Gpu, { label }: Pool) => new GrowingBuffer(gpu, `the bursts into ${label}`, true));

/** A burst is where its emitter was at the call. One on a socket follows that, for as long as the socket lives. */
export const placeBurst: Locate = (emitter, order) => {
  const { eid, pool } = emitter;
  const gpu = findGpu(pool.world);
  const { anchor, ...placement }: Placement = gpu ? placementOf(gpu, eid) : readPose(pool.world, eid);
  const pose = readPose(pool.world, eid);
  if (!socketsOf(pool.world).has(eid)) return () => pose;

  // The particle's slot may be another's by the next frame, so the GPU keeps a copy of its position.
  const offset = order * 16;
  if (gpu && anchor) {
    const kept = anchorsOf(gpu, pool).fit(offset + 16);
    copyAnchor(recorderOf(gpu).encoder(), anchor, kept, offset);
  }
  return (now) => {
    if (!emitter.isRemoved) return placementOf(now, eid);
    if (!anchor || now !== gpu) return pose;
    return { ...placement, anchor: { ...anchor, buffer: anchorsOf(gpu, pool).fit(), offset } };
  };
};

/** Has the next frame emit a batch. It takes all that it needs now, so the emitter may change or go meanwhile. */
export function orderEmission(emitter: Emitter, count: number, params: ParamValues, locate: Locate): void {
  if (count === 0) return;
  const { eid, pool, versions, spread, cursor } = emitter;
  const { all } = versions;
  emitter.cursor = (cursor + count) % spread.lattice.reduce((a, b) => a * b);

  const emit = (gpu: Gpu, placement: Placement): void => {
    if (!hasPose(gpu, emitter, placement, `Emitter ${eid} has paused`)) return;
    const recorder = recorderOf(gpu);
    const rotation = rotationMatrix(placement.rotation);
    const birth = recorder.uniforms(BIRTH_UNIFORMS, {
      anchor: [0, 0, 0],
      position: placement.position,
      rotation,
      ...spread,
      cursor,
    });
    if (placement.anchor) copyAnchor(recorder.encoder(), placement.anchor, birth.buffer, birth.start * 4);
    const litter = nextLitter(gpu, pool, count);
    const time = frameTime(gpu.world);
    versions.judge(gpu);
    runVersions(all, { gpu, batch: newbornsBatch(gpu, litter, birth), time, turn: litter.number, params });
  };
  pool.orders.add(count, true, (order) => {
    const place = locate(emitter, order);
    return (gpu) => emit(gpu, place(gpu));
  });
}
