import { followSocket, type Pose, readPose, socketsOf } from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';

/** Where the GPU keeps the position of the particle that a socket rides: two or three `f32`. */
export interface Anchor {
  buffer: GPUBuffer;
  offset: number;
  size: number;
}

/** A pose for a shader. With an anchor, the position in the world is the anchor's plus `position`. */
export interface Placement extends Pose {
  anchor?: Anchor;
  /** Why a socket has no pose. Its position is NaN. */
  fault?: string;
}

/** Where an entity is right now: a socket is read again. */
export function placementOf({ world }: Gpu, eid: EntityId): Placement {
  followSocket(world, eid);
  return { ...readPose(world, eid), fault: socketsOf(world).get(eid)?.fault };
}

/** Hands an anchor to a shader without a read-back. The target should hold zeros beforehand. */
export function copyAnchor(encoder: GPUCommandEncoder, anchor: Anchor, target: GPUBuffer, offset: number): void {
  encoder.copyBufferToBuffer(anchor.buffer, anchor.offset, target, offset, anchor.size);
}
