import type { World } from 'bitecs';
import { addStage, colliderInput, type Stage } from '../api.ts';
import { LEAVE_COLLIDERS } from './contact.wgsl.ts';
import { type ColliderChoice, type FirstValues, type ReadyMadeOptions, readSettings } from './settings.ts';

/** Each can be given as an option, and set later through `params`. */
export interface ColliderStageParams {
  /** That of a particle, unless they have an attribute `radius`. Default: 0. */
  radius: number;
  /** The share of its speed into a collider that a particle bounces back with. Default: 0.3. */
  bounce: number;
  /** Coulomb's coefficient. Default: 0.1. */
  friction: number;
}

/** The particles need a `velocity`, which takes up the speed of what hits them. */
export interface ColliderStageOptions extends ReadyMadeOptions, ColliderChoice, FirstValues<ColliderStageParams> {}

/**
 * Keeps particles out of the world's colliders. Add it after whatever moves them. Collisions and fluids do this
 * themselves.
 */
export function addColliderStage(world: World, options: ColliderStageOptions): Stage<ColliderStageParams> {
  const { particles, vector, vectors, has, need, params, place } = readSettings('addColliderStage', world, options);
  need('velocity', vector);
  if (has('radius')) need('radius', 'f32');
  return addStage(world, {
    ...place('colliders'),
    particles,
    writes: ['position', 'velocity'],
    params: params<ColliderStageParams>(
      { radius: [0, 'nonNegative'], bounce: [0.3, 'share'], friction: [0.1, 'nonNegative'] },
      ['colliders'],
    ),
    colliders: colliderInput(options.colliders),
    functions: vectors + LEAVE_COLLIDERS,
    wgsl: `leaveColliders(${has('radius') ? 'me' : 'params'}.radius, params.bounce, params.friction);`,
  }) as Stage<ColliderStageParams>;
}
