import { addEntity, createEntityIndex, createWorld, getId, query, removeEntity, withVersioning } from 'bitecs';
import { getComponents, setPose } from 'tessera-ecs/core';
import { expect, test } from 'vitest';
import { near, QUARTER, readPose, worldWithEntity } from './support.ts';

test('a pose is a component that ordinary queries find', () => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: new Float32Array([1, 2, 3]) });
  const { Pose } = getComponents(world);
  expect([...query(world, [Pose])]).toEqual([eid]);
  expect([Pose.position.z[eid], Pose.rotation.w[eid]]).toEqual([3, 1]);
});

test('what setPose leaves out stays as it is, and a rotation is normalised', () => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: [1, 2, 3] });
  setPose(world, eid, { rotation: [0, 5, 0, 5] });
  expect(readPose(world, eid)).toEqual({ position: [1, 2, 3], rotation: near(QUARTER.y) });
});

test('a recycled id does not inherit the old pose', () => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: [1, 2, 3], rotation: QUARTER.x });
  removeEntity(world, eid);
  expect(addEntity(world)).toBe(eid);
  setPose(world, eid, {});
  expect(readPose(world, eid)).toEqual({ position: [0, 0, 0], rotation: [0, 0, 0, 1] });
});

test('two worlds keep their poses apart', () => {
  const [a, b] = [worldWithEntity(), worldWithEntity()];
  setPose(a.world, a.eid, { position: [1, 1, 1] });
  setPose(b.world, b.eid, { position: [2, 2, 2] });
  expect([a.eid, readPose(a.world, a.eid).position]).toEqual([b.eid, [1, 1, 1]]);
});

test('a versioned id indexes the arrays without its version, and a stale one is refused', () => {
  const index = createEntityIndex(withVersioning(8));
  const { world, eid: stale } = worldWithEntity(createWorld(index));
  removeEntity(world, stale);
  const eid = addEntity(world);
  setPose(world, eid, { position: [7, 0, 0] });
  expect(eid).not.toBe(stale);
  expect(getComponents(world).Pose.position.x[getId(index, eid)]).toBe(7);
  expect(() => setPose(world, stale, {})).toThrow(/is not in this world/);
});

test('two numbers for a position leave z as it is', () => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: [1, 2, 3] });
  setPose(world, eid, { position: [4, 5] });
  expect(readPose(world, eid).position).toEqual([4, 5, 3]);
});

test.each([
  [{ position: [1] }, /position is \[1\]\. Give an array of 3/],
  [{ position: [0, Number.NaN, 0] }, /position is \[0, NaN, 0\].*finite/],
  [{ position: { x: 1, y: 2, z: 3 } }, /position is an object\. Give an array of 3/],
  [{ position: [9, 9, 9], rotation: [0, 0, 0, 0] }, /rotation is all zeros\. Give \[0, 0, 0, 1\]/],
  [{ position: [9, 9, 9], rotation: [0, 1, 0] }, /rotation is \[0, 1, 0\]\. Give an array of 4/],
  [{ positon: [9, 9, 9] }, /no option "positon"\. The nearest are "position"/],
  [undefined, /setPose needs an object of options/],
])('setPose refuses %j and changes nothing', (options, message) => {
  const { world, eid } = worldWithEntity();
  setPose(world, eid, { position: [1, 2, 3] });
  expect(() => setPose(world, eid, options)).toThrow(message);
  expect(readPose(world, eid)).toEqual({ position: [1, 2, 3], rotation: [0, 0, 0, 1] });
});
