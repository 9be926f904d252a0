import { addComponent, addEntity, createWorld, Not, removeComponent } from 'bitecs';
import {
  addStage,
  addToAttribute,
  createAttribute,
  createParticles,
  pushAttributes,
  removeParticles,
  setDelta,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

const Position = createAttribute('vec3f', 4);

test.each([
  [
    { simulate: { position: Position }, readBack: ['postion'] },
    /"postion", which is no attribute of set "set 1".*nearest are "position"/,
  ],
  [{ mirror: { position: Position }, readBack: ['position'] }, /"position", which the game owns/],
  [{ simulate: { position: Position, heat: 'f32' }, readBack: ['heat'] }, /"heat", which lives on the GPU alone/],
  [{ mirror: { heat: 'f32' } }, /"heat".*has no component to copy.*simulate/],
  [{ simulate: { heat: 'float' } }, /type of attribute "heat".*"float". Choose among/],
  [{ simulate: { heat: 'f32' } }, /names no component.*createPool/],
  [{ simulate: { health: { current: [], max: [] } } }, /no fields x y z w.*fields.*"current"/],
  [{ simulate: { a: { from: Position, fields: ['q'] } } }, /no array of numbers named "q"/],
  [{ simulate: { a: { from: Position, type: 'vec2f' } } }, /3 field.*vec2f has 2/],
  [{ simulate: { a: { x: [], y: new Uint8Array(1) } } }, /mixes.*type/],
  [{ simulate: { a: new BigInt64Array(1) } }, /no array of numbers/],
  [{ simulate: { a: Position }, mirror: { b: Position.x } }, /"b".*repeats "a"/],
  [{ simulate: { 'a; b': Position } }, /named "a; b", which WGSL cannot use/],
  [{ simulate: { distance: [] } }, /other\.distance. Rename/],
  [{ simulate: { a: [] }, with: [undefined] }, /`with` holds undefined/],
  [{ simulated: { a: [] } }, /no option "simulated".*"simulate"/],
])('createParticles refuses options %#, and says what to do', (options, message) => {
  expect(() => createParticles(createWorld(), options)).toThrow(message);
});

test.each([-1, 0, 1.5, Number.NaN, Infinity])('createAttribute refuses a capacity of %d', (capacity) => {
  expect(() => createAttribute('f32', capacity)).toThrow(/capacity is .*whole number of 1 or more/);
});

test('a frame without a device, or without a length, says what to call', () => {
  const world = createWorld();
  setDelta(world, 1);
  expect(() => tesseraSystem(world)).toThrow(/no device. Call attachDevice/);
});

test('a component that is too short stops the frame, and nothing is lost once it has grown', async () => {
  const world = createGpuWorld();
  const Place = createAttribute('vec2f', 2);
  const particles = createParticles(world, { name: 'ants', simulate: { place: Place }, readBack: ['place'] });
  addStage(world, { name: 'walk', particles, writes: ['place'], wgsl: 'me.place.x += 1;' });
  spawn(world, [Place, [5, 0]]);
  spawn(world, [Place]);
  expect(() => tesseraSystem(world)).toThrow(
    /Entity 2 cannot join set "ants": the component of "place" holds 2 values.*at least 3 long/,
  );
  Object.assign(Place, { x: Float32Array.of(...Place.x, 7), y: new Float32Array(3) });
  await runFrames(world);
  expect([...Place.x]).toEqual([0, 6, 8]);
});

test('two sets that simulate one component for one entity are both named, at the call or at the frame', async () => {
  const world = createGpuWorld();
  const [Count, Bird, Fish] = [[], {}, {}];
  const create = (name, terms) => createParticles(world, { name, simulate: { count: Count }, with: terms });
  create('birds', [Bird]);
  const eid = spawn(world, [Count, 0], [Bird]);
  expect(() => create('all', [])).toThrow(/Entity 1 is in both set "birds" and set "all", which both simulate "count"/);
  create('others', [Not(Bird, Fish)]);
  create('fish', [Fish]);
  await runFrames(world);
  addComponent(world, eid, Fish);
  expect(() => tesseraSystem(world)).toThrow(/both set "birds" and set "fish"/);
  removeComponent(world, eid, Bird);
  await runFrames(world);
});

test('a set cannot mirror in another shape what a second set simulates for the same entity', () => {
  const world = createGpuWorld();
  const Position = { x: [], y: [], z: [] };
  createParticles(world, { name: 'birds', simulate: { position: Position } });
  spawn(world, [Position, [0, 0, 0]]);
  expect(() => createParticles(world, { mirror: { height: { from: Position, fields: ['y'] } } })).toThrow(
    /same arrays in two ways, as "position" and "height"/,
  );
});

test('pushes and additions name what is wrong with them', () => {
  const world = createGpuWorld();
  const [Team, Hits] = [[], new Uint8Array(4)];
  const particles = createParticles(world, {
    name: 'birds',
    simulate: { position: Position, hits: Hits },
    mirror: { team: Team },
  });
  const eid = spawn(world, [Position], [Team], [Hits]);
  expect(() => pushAttributes(world, particles, addEntity(world))).toThrow(/entity 2 is not in set "birds"/);
  expect(() => pushAttributes(world, particles, eid, ['team'])).toThrow(/"team", which the game owns/);
  expect(() => pushAttributes(createWorld(), particles, eid)).toThrow(/set "birds" of another world/);
  expect(() => pushAttributes(world, {}, eid)).toThrow(/Give what createParticles/);
  expect(() => addToAttribute(world, particles, eid, 'team', 1)).toThrow(/the game owns. Change the component/);
  expect(() => addToAttribute(world, particles, eid, 'position', [1, Number.NaN, 0])).toThrow(
    /array of 3, each a finite number/,
  );
  expect(() => addToAttribute(world, particles, eid, 'hits', 0.5)).toThrow(/u32. Give whole numbers/);
  removeParticles(world, particles);
  expect(() => pushAttributes(world, particles, eid)).toThrow(/"birds", which has been removed/);
});
