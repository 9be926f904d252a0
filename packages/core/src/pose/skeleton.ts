import { addComponent, type EntityId, onRemove, type World } from 'bitecs';
import { listen } from '../world/dispose.ts';
import { statePer } from '../world/state.ts';
import type { Pose } from './pose.ts';

/** What a socket follows, as it is now: a pose in world space, without scale. */
export interface Reading extends Pose {
  /** Its own x axis points the other way from that of its rotation. */
  isMirrored?: boolean;
  /** That of a sphere around the position which holds all of it. */
  radius?: number;
  /** Why it is not only here, which matters to a mosaic. */
  ambiguity?: string;
}

/** A renderer's model, as sockets see it. */
export interface Skeleton {
  /**
   * The part with this name or else the model itself, or one instance of either. Undefined if the model has no such
   * part, and for any other fault the reason.
   */
  readBone(name?: string, instance?: number): Reading | string | undefined;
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
