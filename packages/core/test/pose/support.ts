import { addEntity, createWorld } from 'bitecs';
import { poseSystem, setDelta } from 'tessera-ecs/core';
import { expect } from 'vitest';

export { readPose } from '@tessera-ecs/core/internal';

const HALF = Math.SQRT1_2;

/** Quarter turns about each axis. */
export const QUARTER = { x: [HALF, 0, 0, HALF], y: [0, HALF, 0, HALF], z: [0, 0, HALF, HALF] };

export const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

export function worldWithEntity(world = createWorld()) {
  return { world, eid: addEntity(world) };
}

export function step(world, seconds = 1, frames = 1) {
  setDelta(world, seconds);
  for (let frame = 0; frame < frames; frame++) poseSystem(world);
}
