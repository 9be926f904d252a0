import { type Pose, readClock, readPose } from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import { mat3n, quatn } from 'wgpu-matrix';
import type { UniformValue } from '../device/layout.ts';
import { recorderOf } from '../device/recorder.ts';
import { copyAnchor, hasPose, type Placement, placementOf } from '../poses/placement.ts';
import type { Birth, Recipe } from '../stages/recipe/recipe.ts';
import { runRecipe } from '../stages/run.ts';
import { enrol, nextBatch } from './batch.ts';
import type { Pool } from './pool.ts';
import type { Spread } from './shape.ts';

export interface Emitter {
  readonly eid: EntityId;
  readonly pool: Pool;
  recipe: Recipe;
  spread: Spread;
  /** The next point of a lattice. */
  cursor: number;
  isRemoved?: boolean;
}

/** Has the next frame emit a batch. It takes all that it needs now, so the emitter may change or go meanwhile. */
export function orderEmission(
  emitter: Emitter,
  count: number,
  params: Record<string, UniformValue>,
  pose?: Pose,
): void {
  if (count === 0) return;
  const { eid, pool, recipe, spread, cursor } = emitter;
  const lastPose = readPose(pool.world, eid);
  emitter.cursor = (cursor + count) % spread.lattice.reduce((a, b) => a * b);

  pool.orders.push((gpu) => {
    const placement: Placement = pose ?? (emitter.isRemoved ? lastPose : placementOf(gpu, eid));
    if (!hasPose(gpu, emitter, placement, `Emitter ${eid} has paused`)) return;
    const recorder = recorderOf(gpu);
    const batch = nextBatch(pool, count);
    const rotation = mat3n.fromQuat(quatn.normalize(placement.rotation)).filter((_, k) => k % 4 < 3);
    const values = { anchor: [0, 0, 0], position: placement.position, rotation, ...spread, cursor, ...batch };
    const uniforms = recorder.uniforms((recipe.birth as Birth).uniforms, values);
    if (placement.anchor) copyAnchor(recorder.encoder(), placement.anchor, uniforms.buffer, uniforms.start * 4);
    const newborns = { count: Math.min(count, batch.capacity), uniforms };
    runRecipe(
      gpu,
      pool,
      recipe,
      { ...readClock(gpu.world), iteration: 0, remaining: 0 },
      { newborns, params, ifValid: () => enrol(gpu, pool, batch) },
    );
  });
}
