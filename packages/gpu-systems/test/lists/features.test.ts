import { addEntity, removeEntity } from 'bitecs';
import {
  addCollisionStage,
  addFluidStage,
  addGrid,
  addSocket,
  addStage,
  addStageGroup,
  createPool,
  disposeWorld,
  getPoolStats,
  neighborLists,
  onError,
  pushAttributes,
  removeParticles,
  removeStage,
  replaceStage,
  setGrid,
  setPaused,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { block, createMovers, expectClose, gap } from '../ready-made/support.ts';
import { trackBuffers } from '../support/buffers.ts';
import { createCloud, runFrames, write } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';
import { BOX, COUNT, createFlight, MOVE, STEPS } from './flight.ts';

const LOOSE = { ...BOX, expectLeftOut: true };

/** A group with lists, whose one stage counts each particle's neighbours. */
function addCounting(world, particles, { shape = LOOSE, writes = ['met'], ...options } = {}) {
  const grid = addGrid(world, addEntity(world), shape);
  const lists = neighborLists(world, { particles, grid, radius: 1, ...options });
  const group = addStageGroup(world, { name: 'meet', repeat: 4, lists });
  const wgsl = 'me.met = 0u; for (other in neighbors) { me.met++; }';
  addStage(world, { name: 'count', particles, group, grid, writes, wgsl });
  return group;
}

test('the memory follows a set that grows, and stops growing when the set does', async () => {
  const { bytes, stop } = trackBuffers(device);
  const { world, particles, add, run } = createMovers(block([6, 6, 6], 0.8), {}, { met: 'u32' });
  addCounting(world, particles, { writes: ['met', 'position'] });
  await run();
  const small = bytes();
  for (const point of block([6, 6, 6], 0.7)) add(point);
  await run();
  await run(8);
  stop();
  expect(bytes() - small).toBeLessThan(1e6);
});

test('those who join a set are neighbours, and those who leave are not', async () => {
  const points = [0, 0.5, 3].map((x) => [x, 0, 0]);
  const { world, particles, ids, add, run, met } = createMovers(points, {}, { met: 'u32' });
  addCounting(world, particles, { writes: ['met', 'position'], carries: ['met'] });
  await run();
  expect(ids.map((eid) => met[eid])).toEqual([1, 1, 0]);
  removeEntity(world, ids[0]);
  const joined = [add([3.5, 0, 0]), add([3, 0.5, 0])];
  await run();
  expect([ids[1], ids[2], ...joined].map((eid) => met[eid])).toEqual([0, 2, 2, 2]);
});

test('a size is found beside a position of four numbers', async () => {
  const world = createGpuWorld();
  const cloud = createCloud(world, [], { position: 'vec4f', size: 'f32', met: 'u32' });
  const ids = [-3, -2, 2, 3].map((x) => cloud.add([x, 0, 0, 7]));
  for (const [k, size] of [0.75, 0.5, 0.25, 0.25].entries()) cloud.size[ids[k]] = size;
  addCounting(world, cloud.particles, { radius: 0, size: 'size', writes: ['met', 'position'] });
  await runFrames(world);
  expect(ids.map((eid) => cloud.met[eid])).toEqual([1, 1, 0, 0]);
  expect(ids.map((eid) => cloud.position.w[eid])).toEqual([7, 7, 7, 7]);
});

test('particles outside the grid, at NaN or of a size that is NaN are nobody’s neighbours', async () => {
  const points = [0, 0.5, Number.NaN, 0.25, 5.9, 6.1].map((x) => [x, 0, 0]);
  const size = [0.3, 0.3, 0.3, Number.NaN, 0.3, 0.3];
  const { world, particles, run, values } = createMovers(points, { size }, { size: 'f32', met: 'u32' });
  addCounting(world, particles, { radius: 0, size: 'size', writes: ['met', 'position'] });
  await run();
  expect(values('met')).toEqual([1, 1, 0, 0, 0, 1]);
  expect(values('position')).toEqual(points.map((point) => point.map(Math.fround)));
});

test('by default no pair is missed after a second move in one run of the group', async () => {
  const { world, particles, group, grid, run, met, expected } = createFlight();
  addStage(world, { name: 'move on', particles, group, writes: ['position'], wgsl: MOVE });
  addStage(world, { name: 'count again', particles, group, grid, writes: ['met'], wgsl: COUNT });
  await run();
  expect(met()).toEqual(expected([1, 2, 3, 4, 5, 6, 7, 8]));
});

test('nor in the substeps of a group within it', async () => {
  const { world, particles, group, grid, run, met, expected } = createFlight();
  const inner = addStageGroup(world, { name: 'inner', group, substeps: 2 });
  addStage(world, { name: 'move on', particles, group: inner, writes: ['position'], wgsl: MOVE });
  addStage(world, { name: 'count again', particles, group: inner, grid, writes: ['met'], wgsl: COUNT });
  await run();
  expect(met()).toEqual(expected([0, 2, 4, 6].flatMap((time) => [time + 1, time + 1.5, time + 2])));
});

test('a neighbour has the `state` of the group', async () => {
  const { world, particles, group, grid, count, run, met, expected } = createFlight();
  removeStage(world, count);
  const inner = addStageGroup(world, { name: 'inner', group, state: { copy: 'u32' } });
  addStage(world, { name: 'copy', particles, group: inner, wgsl: 'me.copy = me.tag;' });
  const wgsl = 'for (other in neighbors) { me.met += other.copy; } me.copy = 0u;';
  addStage(world, { name: 'count', particles, group: inner, grid, writes: ['met'], wgsl });
  await run();
  expect(met()).toEqual(expected());
});

test('what a search `adds` to a carried attribute is kept beside what its stage writes', async () => {
  const { run, met, expected } = createFlight({
    carries: ['met'],
    wgsl: `${COUNT} for (other in near) { other.met += me.tag; }`,
    more: { searches: { near: { radius: 0.501, adds: ['met'] } } },
  });
  await run();
  const added = expected([1, 2, 3, 4], 0.501);
  expect(met()).toEqual(expected().map((sum, k) => sum + added[k]));
});

test('a stage that follows lists `spawns`, and has `poses` of its own particles as they are now', async () => {
  const { world, particles, ids, count, run, met, at } = createFlight();
  const pool = createPool(world, { capacity: 16, attributes: { age: 'f32' } });
  const leader = addSocket(world, ids[5], { particles });
  const wgsl = `for (other in neighbors) {}
    if (all(me.position == leader.position)) { me.met++; spawnSparks(SparksNewborn()); }`;
  replaceStage(world, count, { poses: { leader }, spawns: { sparks: pool }, wgsl });
  await run();
  expect(met()).toEqual(at(0).map((_, k) => (k === 5 ? STEPS : 0)));
  expect(getPoolStats(world, pool).alive).toBe(STEPS);
});

test('the grid may ride one of the particles, and be changed', async () => {
  const { world, particles, ids, grid, run, met, expected } = createFlight({ speed: 0.25 });
  const socket = addGrid(world, addSocket(world, ids[0], { particles }), { size: [20, 20, 20], cellSize: 1 });
  const lists = neighborLists(world, { particles, grid: socket, radius: 1.001 });
  const riding = addStageGroup(world, { name: 'riding', substeps: STEPS, lists });
  addStage(world, { name: 'move', particles, group: riding, writes: ['position'], wgsl: MOVE });
  addStage(world, { name: 'count', particles, group: riding, grid: socket, writes: ['met'], wgsl: COUNT });
  await run();
  setGrid(world, grid, { cellSize: 3, maxPerCell: 300 });
  setGrid(world, socket, { cellSize: 0.1 });
  await run();
  expect(met()).toEqual(expected(Array.from({ length: 4 * STEPS }, (_, k) => k + 1)));
});

test('a grid that an error handler removes in the middle of a step takes no move with it', async () => {
  const { world, particles, group, grid, run, values, at } = createFlight();
  addStage(world, { name: 'push', particles, group, writes: ['position'], wgsl: MOVE });
  const gone = addGrid(world, addEntity(world), BOX);
  addStage(world, { name: 'lost', particles, group, grid: gone, wgsl: '' });
  removeEntity(world, gone);
  let isRemoved = false;
  onError(world, () => {
    if (!isRemoved) removeEntity(world, grid);
    isRemoved = true;
  });
  await run().catch(() => {});
  expect([isRemoved, values('position')]).toEqual([true, at(2 * STEPS)]);
});

test('nor does one that a late callback removes', async () => {
  const { world, particles, group, grid, count, run, values, at } = createFlight();
  const late = addStage(world, {
    name: 'late',
    particles,
    group,
    wgsl: '',
    beforeFrame: () => removeEntity(world, grid),
  });
  late.enabled = false;
  const beforeFrame = () => Object.assign(late, { enabled: true });
  addStage(world, { name: 'wake', particles, group, wgsl: '', beforeFrame });
  addStage(world, { name: 'push', particles, after: count, writes: ['position'], wgsl: MOVE });
  onError(world, () => {});
  await run().catch(() => {});
  expect(values('position')).toEqual(at(2 * STEPS));
});

const PAIR = [
  [0, 0, 0],
  [0.08, 0, 0],
];

test.each([
  ['read', 7, 'array<f32>', 'given0[0]'],
  ['uniform', 7, 'vec4f', 'given0.x'],
])('a stage that takes all the %s bindings runs in a solver’s group', async (access, count, type, value) => {
  const { world, particles, run, values } = createMovers(PAIR, {}, { density: 'f32' });
  const grid = addGrid(world, addEntity(world), BOX);
  const group = addFluidStage(world, { particles, grid, gravity: [0, 0, 0], spacing: 0.01 });
  const resource = device.createBuffer({
    size: 16,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(resource, 0, new Float32Array([0.125]));
  const inputs = Object.fromEntries(Array.from({ length: count }, (_, k) => [`given${k}`, { resource, type, access }]));
  addStage(world, { name: 'lift', particles, group, inputs, writes: ['position'], wgsl: `me.position.y += ${value};` });
  await run();
  expect(values('position').map(([, y]) => y)).toEqual([1, 1]);
});

test.each([
  ['radius', addCollisionStage],
  ['spacing', addFluidStage],
])('a solver follows a live `%s` far beyond its cells, and stands still in a pause', async (name, addSolver) => {
  const { world, particles, ids, position, run, values } = createMovers(PAIR, {}, { density: 'f32' });
  const grid = addGrid(world, addEntity(world), { cellSize: 0.02 });
  const group = addSolver(world, { particles, grid, gravity: [0, 0, 0], [name]: 0.01, interpolate: true });
  await run();
  expectClose(values('position'), PAIR, 1e-7);
  group.params[name] = 0.2;
  setPaused(world, true);
  write(position, ids[1], [0.06, 0, 0]);
  pushAttributes(world, particles, ids[1], ['position']);
  await run();
  expectClose(gap(...values('position')), 0.06, 1e-7);
  setPaused(world, false);
  await run();
  expect(gap(...values('position'))).toBeGreaterThan(0.065);
});

test.each([
  ['the group', ({ world, group }) => removeStage(world, group)],
  ['the set', ({ world, particles }) => removeParticles(world, particles)],
  ['nothing', () => {}],
])('no buffer outlives a world from which %s was removed first', async (_, remove) => {
  const { count, stop } = trackBuffers(device);
  const flight = createFlight({ sizes: () => 0.25, more: { writes: ['met', 'position'] } });
  await flight.run();
  remove(flight);
  await flight.run();
  disposeWorld(flight.world);
  stop();
  expect(count()).toBe(0);
});
