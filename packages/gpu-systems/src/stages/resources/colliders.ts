import { show } from '@tessera-ecs/core/internal';
import type { Resource, ResourceKind } from './resource.ts';

/** The resource behind each `colliderInput`. It comes with the value, so that `addStage` alone bundles none of it. */
export const colliderResources = new WeakMap<object, Resource>();

/** The surfaces of the world's colliders. */
export const colliders: ResourceKind = {
  options: ['colliders'],
  describe({ label }, given, old) {
    if (given.colliders === undefined) return old ?? {};
    const resource = colliderResources.get(given.colliders);
    if (resource) return resource;
    throw new Error(`${label}: colliders is ${show(given.colliders)}. Give colliderInput(), or colliderInput(terms).`);
  },
};
