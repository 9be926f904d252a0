import { bindSkeleton, followSocketNow, socketsOf } from '@tessera-ecs/core/internal';
import { addEntity, entityExists, getAllEntities, removeEntity } from 'bitecs';
import fc from 'fast-check';
import { addMotion, addSocket, getComponents, setPose } from 'tessera-ecs/core';
import { expect, test } from 'vitest';
import { near, QUARTER, readPose, step, worldWithEntity } from './support.ts';

/** A component in which entity 1 has these values. */
const component = (values) => Object.fromEntries(values.map((value, k) => ['xyzw'[k], [0, value]]));

function worldWithBones(bones) {
  const { world, eid } = worldWithEntity();
  bindSkeleton(world, eid, { readBone: (name) => bones[name], boneNames: () => Object.keys(bones) });
  return { world, eid };
}

test("a socket is in place at once, and then follows the game's components", () => {
  const { world, eid } = worldWithEntity();
  const position = component([1, 2, 3]);
  const socket = addSocket(world, eid, { position, offset: [0, 10, 0] });
  expect(readPose(world, socket)).toEqual({ position: [1, 12, 3], rotation: [0, 0, 0, 1] });
  position.x[eid] = 5;
  step(world);
  expect(readPose(world, socket).position).toEqual([5, 12, 3]);
});

test("the offset lies along the source's own axes", () => {
  const { world, eid } = worldWithEntity();
  const source = { position: component([1, 2, 3]), rotation: component([0, 0, 2, 2]) };
  const socket = addSocket(world, eid, { ...source, offset: [10, 0, 0] });
  expect(readPose(world, socket)).toEqual({ position: near([1, 12, 3]), rotation: near(QUARTER.z) });
});

test('a flat position has z = 0, and a rotation of zeros is no rotation', () => {
  const { world, eid } = worldWithEntity();
  const socket = addSocket(world, eid, { position: component([4, 5]), rotation: component([0, 0, 0, 0]) });
  expect(readPose(world, socket)).toEqual({ position: [4, 5, 0], rotation: [0, 0, 0, 1] });
});

test('a socket on a moving pose is not a frame behind it', () => {
  const { world, eid } = worldWithEntity();
  addMotion(world, eid, { spin: Math.PI / 2, velocity: [0, 1, 0] });
  const socket = addSocket(world, eid, { ...getComponents(world).Pose, offset: [0, 0, 2] });
  const onSocket = addSocket(world, socket, { ...getComponents(world).Pose, offset: [0, 0, 3] });
  step(world);
  expect([socket, onSocket].map((each) => readPose(world, each).position)).toEqual([near([2, 1, 0]), near([5, 1, 0])]);
});

test('motion turns and moves a socket within its source', () => {
  const { world, eid } = worldWithBones({ Hand: { position: [0, 0, 7], rotation: QUARTER.z } });
  const socket = addSocket(world, eid, { bone: 'Hand' });
  addMotion(world, socket, { axis: [1, 0, 0], spin: Math.PI / 2, velocity: [2, 0, 0] });
  step(world);
  expect(readPose(world, socket)).toEqual({ position: near([0, 2, 7]), rotation: near([0.5, 0.5, 0.5, 0.5]) });
});

test('a socket is nowhere while its bone is missing, and comes back with it', () => {
  const head = { position: [1, 2, 3], rotation: [0, 0, 0, 1] };
  const bones = { Head: head };
  const { world, eid } = worldWithBones(bones);
  const socket = addSocket(world, eid, { bone: 'Head' });
  delete bones.Head;
  step(world);
  expect(readPose(world, socket).position).toEqual([Number.NaN, Number.NaN, Number.NaN]);
  bones.Head = head;
  step(world);
  expect(readPose(world, socket)).toEqual(head);
});

test('sockets on components get the same poses in bulk as one by one, while others come and go', () => {
  const number = fc.integer({ min: -8, max: 8 }).map((n) => n / 4);
  const vector = (length) => fc.array(number, { minLength: length, maxLength: length });
  const socket = fc.record({
    position: fc.oneof(vector(2), vector(3)),
    rotation: fc.option(vector(4), { nil: undefined }),
    offset: vector(3),
    turn: vector(4),
    isRemoved: fc.boolean(),
  });
  const property = fc.property(fc.array(socket, { minLength: 1 }), (all) => {
    const { world, eid } = worldWithEntity();
    const { Pose, Socket } = getComponents(world);
    const ids = all.map(({ position, rotation, offset }) =>
      addSocket(world, eid, { position: component(position), rotation: rotation && component(rotation), offset }),
    );
    step(world);
    for (const [k, { turn, isRemoved }] of all.entries()) {
      for (const [axis, field] of Object.values(Socket.rotation).entries()) field[ids[k]] = turn[axis];
      Pose.position.x[ids[k]] = 99;
      if (isRemoved) removeEntity(world, ids[k]);
    }
    step(world);
    for (const [k, id] of ids.entries()) {
      const { position, rotation } = readPose(world, id);
      followSocketNow(world, id);
      expect(readPose(world, id)).toEqual({ position: near(position), rotation: near(rotation) });
      expect(position[0] === 99).toBe(all[k].isRemoved);
    }
  });
  fc.assert(property, { seed: 12, numRuns: 60 });
});

test('a component that throws stops its own sockets alone, for as long as it does', () => {
  const { world, eid } = worldWithEntity();
  const [brittle, sound] = [component([1, 2, 3]), component([4, 5, 6])];
  const [first, second] = [brittle, sound].map((position) => addSocket(world, eid, { position }));
  const rider = addSocket(world, first, getComponents(world).Pose);
  const heights = () => {
    sound.y[eid]++;
    step(world);
    return [first, rider, second].map((each) => readPose(world, each).position[1]);
  };
  heights();
  const { y } = brittle;
  brittle.y = null;
  expect([heights(), socketsOf(world).get(rider).fault]).toEqual([[NaN, NaN, 7], expect.stringMatching(/threw/)]);
  brittle.y = y;
  expect(heights()).toEqual([2, 2, 8]);
});

test('sockets go with their owner, and so do the sockets on them', () => {
  const { world, eid } = worldWithEntity();
  const { Pose } = getComponents(world);
  const bystander = addEntity(world);
  for (const each of [eid, bystander]) setPose(world, each, {});
  const kept = addSocket(world, bystander, Pose);
  addSocket(world, addSocket(world, eid, Pose), Pose);
  addSocket(world, eid, Pose);
  removeEntity(world, eid);
  expect(getAllEntities(world).toSorted()).toEqual([bystander, kept]);
});

test("an entity that takes a removed socket's id is no socket", () => {
  const { world, eid } = worldWithEntity();
  const socket = addSocket(world, eid, { position: component([1, 2, 3]) });
  removeEntity(world, socket);
  expect(addEntity(world)).toBe(socket);
  setPose(world, socket, { position: [9, 9, 9] });
  step(world);
  removeEntity(world, eid);
  expect([entityExists(world, socket), readPose(world, socket).position]).toEqual([true, [9, 9, 9]]);
});

test("an entity that takes a removed owner's id has no bones", () => {
  const { world, eid } = worldWithBones({ Head: { position: [0, 0, 0], rotation: [0, 0, 0, 1] } });
  removeEntity(world, eid);
  expect(() => addSocket(world, addEntity(world), { bone: 'Head' })).toThrow(/no object to find "Head".*bindObject/);
});

test('setPose on a socket says what to change instead', () => {
  const { world, eid } = worldWithEntity();
  const socket = addSocket(world, eid, { position: component([1, 2, 3]) });
  expect(() => setPose(world, socket, { position: [0, 0, 0] })).toThrow(/is a socket.*Socket\.offset/);
});

test.each([
  ['an unknown bone', { bone: 'head' }, /no bone "head"\. The nearest names are "rig:Head", "Hand"/],
  ['no source', {}, /exactly one source/],
  ['two sources', { bone: 'Hand', position: component([0, 0, 0]) }, /exactly one source/],
  ['a point for a component', { position: [1, 2, 3] }, /position has no array "x"/],
  ['a rotation without w', { position: component([0, 0]), rotation: component([0, 0, 0]) }, /no array "w"/],
  [
    'a short component',
    { position: { x: new Float32Array(1), y: [] } },
    /position\.x holds 1 values, too few for id 1/,
  ],
  ['a NaN offset', { position: component([0, 0]), offset: [Number.NaN, 0, 0] }, /offset is \[NaN, 0, 0\]/],
])('addSocket refuses %s and adds no entity', (_, options, message) => {
  const { world, eid } = worldWithBones({ Hand: undefined, 'rig:Head': undefined });
  expect(() => addSocket(world, eid, options)).toThrow(message);
  expect(getAllEntities(world)).toEqual([eid]);
});
