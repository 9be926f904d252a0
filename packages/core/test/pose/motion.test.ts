import { query, removeComponent } from 'bitecs';
import { addMotion, getComponents, setPose } from 'tessera-ecs/core';
import { expect, test } from 'vitest';
import { near, QUARTER, readPose, step, worldWithEntity } from './support.ts';

test.each([1, 30, 144])('a second in %i frames moves and turns as far', (frames) => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: [10, 0, 0] });
  expect(addMotion(world, eid, { spin: Math.PI / 2, velocity: [1, -2, 3] })).toBe(eid);
  step(world, 1 / frames, frames);
  expect(readPose(world, eid)).toEqual({ position: near([11, -2, 3]), rotation: near(QUARTER.y) });
});

test('the axis is in world space, and its length does not matter', () => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { rotation: QUARTER.x });
  addMotion(world, eid, { axis: [0, 0, 40], spin: Math.PI / 2 });
  step(world);
  expect(readPose(world, eid).rotation).toEqual(near([0.5, 0.5, 0.5, 0.5]));
});

test('a system can steer a motion through its component, and stop it by removing that', () => {
  const { world, eid } = worldWithEntity();
  const { Motion } = getComponents(world);
  addMotion(world, eid, { velocity: [1, 0, 0] });
  Motion.velocity.y[eid] = 5;
  step(world);
  removeComponent(world, eid, Motion);
  step(world);
  expect(readPose(world, eid).position).toEqual([1, 5, 0]);
});

test('a rotation stays a unit quaternion over a long run', () => {
  const { world, eid } = worldWithEntity();
  addMotion(world, eid, { axis: [1, 2, 3], spin: 7 });
  step(world, 1 / 60, 20_000);
  expect(Math.hypot(...readPose(world, eid).rotation)).toBeCloseTo(1, 12);
});

test.each([
  [{ axis: [0, 0, 0] }, /axis is \[0, 0, 0\]\. Give a direction/],
  [{ spin: Number.POSITIVE_INFINITY }, /spin is Infinity\. Give a finite number/],
  [{ velocity: 3 }, /velocity is 3\. Give an array of 3/],
  [{ speed: 1 }, /no option "speed"/],
])('addMotion refuses %o and adds nothing', (options, message) => {
  const { world, eid } = worldWithEntity();
  expect(() => addMotion(world, eid, options)).toThrow(message);
  expect(query(world, [getComponents(world).Pose])).toHaveLength(0);
});
