import type { EntityId, World } from 'bitecs';
import { recordsOf } from '../world/records.ts';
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

/** An object is in one place, so an instance does not inherit its prefab's. */
const skeletonsOf = /* @__PURE__ */ recordsOf<Skeleton>();

export function bindSkeleton(world: World, eid: EntityId, skeleton: Skeleton): void {
  skeletonsOf(world).add(eid, skeleton);
}

export const skeletonOf = (world: World, eid: EntityId): Skeleton | undefined => skeletonsOf(world).get(eid);
