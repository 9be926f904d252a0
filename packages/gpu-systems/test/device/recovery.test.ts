import { addEntity, createEntityIndex, createWorld, removeComponent } from 'bitecs';
import {
  addGrid,
  addStage,
  addStageGroup,
  createParticles,
  createPool,
  disposeWorld,
  getComponents,
  mirrorSystem,
  moveStage,
  onError,
  setDelta,
  setGrid,
  settle,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createLog } from '../stages/log.ts';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';

const COUNT = { neighbors: { radius: 1 }, writes: ['count'], wgsl: 'for (other in neighbors) { me.count++; }' };
const PAIR = () => [
  [0, 0, 0],
  [0.5, 0, 0],
];
const ring = (cells) => ({ size: [9, 9, 9], cells, periodic: true });

test('a periodic box is refused at the call from one cell past its limit, and a sparse one is not', () => {
  const world = createGpuWorld();
  const grid = addGrid(world, addEntity(world), ring([33_554_428, 1, 1]));
  expect(() => setGrid(world, grid, { cells: [33_554_429, 1, 1] })).toThrow(/limit on this device is 33554428/);
  expect(() => addGrid(world, addEntity(world), ring([323, 323, 323]))).toThrow(/323 × 323 × 323.*requiredLimits/);
  setGrid(world, grid, { periodic: false, cells: [2 ** 13, 2 ** 13, 1] });
  expect(() => setGrid(world, grid, { cells: [2 ** 26 + 1, 1, 1] })).toThrow(/limit is 67108864/);
});

test('a grid that is too large for a device attached later stops its stages, and setGrid revives them', async () => {
  const [world, errors] = [createWorld(), []];
  onError(world, ({ message }) => errors.push(message));
  const grid = addGrid(world, addEntity(world), ring([323, 323, 323]));
  const { particles, values } = createCloud(createGpuWorld(world), PAIR(), { count: 'u32' });
  addStage(world, { name: 'count', particles, grid, ...COUNT });
  await runFrames(world, 3).catch(() => {});
  setGrid(world, grid, { cells: [4, 4, 4] });
  await runFrames(world, 2);
  expect([values('count'), errors]).toEqual([[2, 2], [expect.stringMatching(/"count" has stopped.*requiredLimits/)]]);
});

test('a stage comes back when its entity is a grid again, and a second stop is reported again', async () => {
  const { world, errors, digit, valueAfterFrame } = createLog();
  const grid = addEntity(world);
  const seen = [];
  for (let round = 0; round < 2; round++) {
    addGrid(world, grid, { cellSize: 1 });
    if (round === 0) digit(1, { grid });
    seen.push(await valueAfterFrame());
    removeComponent(world, grid, getComponents(world).Grid);
    seen.push(await valueAfterFrame());
  }
  expect([seen, errors.length]).toEqual([[1, 0, 1, 0], 2]);
});

test('a stage comes back when its input is unmapped', async () => {
  const { errors, add, valueAfterFrame } = createLog();
  const resource = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE, mappedAtCreation: true });
  new Uint32Array(resource.getMappedRange())[0] = 5;
  add('me.log = given[0];', { inputs: { given: { resource, type: 'array<u32>' } } });
  const whileMapped = [await valueAfterFrame(), await valueAfterFrame()];
  resource.unmap();
  expect([whileMapped, await valueAfterFrame(), errors.length]).toEqual([[0, 0], 5, 1]);
});

test.each([
  ['vec3f', 8_388_608],
  ['vec2f', 16_777_216],
  ['f32', 33_554_431],
])('a pool of %s holds %i, and one more is refused at the call', (type, capacity) => {
  const world = createGpuWorld();
  createPool(world, { capacity, attributes: { value: type } });
  expect(() => createPool(world, { capacity: capacity + 1, attributes: { value: type } })).toThrow(/requiredLimits/);
});

test('a set of vectors takes id 8,388,607, and refuses the next', () => {
  const index = createEntityIndex();
  index.maxId = 8_388_606;
  const world = createGpuWorld(createWorld(index));
  const Tag = {};
  createParticles(world, { simulate: { position: 'vec3f' }, with: [Tag] });
  expect(addEntity(world, Tag)).toBe(8_388_607);
  mirrorSystem(world);
  addEntity(world, Tag);
  expect(() => mirrorSystem(world)).toThrow(/134217744 bytes for attribute "position".*requiredLimits/);
  disposeWorld(world);
});

test("a cell's edge lies from 1e-18 to 1e18", () => {
  const world = createGpuWorld();
  const add = (cellSize) => () => addGrid(world, addEntity(world), { cellSize });
  for (const cellSize of [1e-18, 1e18]) expect(add(cellSize)).not.toThrow();
  for (const cellSize of [0.99e-18, 1.01e18]) expect(add(cellSize)).toThrow(/from 1e-18 to 1e18/);
});

test('a pool that is one too large to be searched is refused by the stage that would', () => {
  const world = createGpuWorld();
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const search = (capacity) => {
    const particles = createPool(world, { capacity, attributes: { position: 'vec2f', count: 'u32' } });
    addStage(world, { name: 'count', particles, grid, ...COUNT });
  };
  search(8_388_605);
  expect(() => search(8_388_606)).toThrow(/for sorting pool .*requiredLimits/);
});

test('groups run a stage at most 65,536 times a step, however they come to nest', () => {
  const world = createGpuWorld();
  const add = (options) => addStageGroup(world, { name: 'many', ...options });
  expect(() => add({ repeat: 2 ** 32 })).toThrow(/4294967296 times a frame, and the limit is 65536/);
  const [outer, apart] = [add({ repeat: 256 }), add({ repeat: 257 })];
  const inner = add({ substeps: 256, group: outer });
  for (const change of [
    () => inner.substeps++,
    () => outer.repeat++,
    () => moveStage(world, apart, { group: outer }),
  ]) {
    expect(change).toThrow(/the limit is 65536/);
  }
  expect([outer.repeat, inner.substeps]).toEqual([256, 256]);
});

test('fixed steps past that limit are dropped with a word', async () => {
  const { world, errors } = createLog();
  const group = addStageGroup(world, { name: 'fine', fixedStep: 1e-9, maxSteps: Number.MAX_SAFE_INTEGER });
  setDelta(world, 1);
  await runFrames(world).catch(() => {});
  await settle(world);
  expect([group.steps, errors]).toEqual([65_536, [expect.stringMatching(/"fine" drops time/)]]);
});
