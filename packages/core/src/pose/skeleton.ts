import { addComponent, type EntityId, onRemove, type World } from 'bitecs';
import { listen } from '../world/dispose.ts';
import { statePer } from '../world/state.ts';
import type { Pose } from './pose.ts';

/** A renderer's model, as sockets see it. */
export interface Skeleton {
  /** The bone's pose in world space as it is now, without scale; undefined if the model has no such bone. */
  readBone(name: string): Pose | undefined;
  boneNames(): string[];
}

const bindingsOf = statePer((world: World) => {
  const Bound = {};
  const skeletons = new Map<EntityId, Skeleton>();
  listen(world, onRemove(Bound), (eid) => skeletons.delete(eid));
  return { Bound, skeletons };
});

export function bindSkeleton(world: World, eid: EntityId, skeleton: Skeleton): void {
  const { Bound, skeletons } = bindingsOf(world);
  addComponent(world, eid, Bound);
  skeletons.set(eid, skeleton);
}

export const skeletonOf = (world: World, eid: EntityId): Skeleton | undefined => bindingsOf(world).skeletons.get(eid);
