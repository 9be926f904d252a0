import { addEntity, removeEntity } from 'bitecs';
import { addCopyClosestStage, addFlockStage, addGrid, addPropagationStage, addStage } from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createMovers, expectClose, gap, mean, meanVector } from '../ready-made/support.ts';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

const SPACES = [[{ size: [6, 6, 6] }], [{ size: [6, 6, 6], periodic: true }], [{}]];

/** Each run adds to `sum` the weighted offsets and count, and leaves in `visits` how many it saw. */
function createScene(points, space, search, world = createGpuWorld()) {
  const cloud = createCloud(world, points, { sum: 'vec4f', visits: 'u32', weight: 'f32' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true, ...space });
  const standsFor = search.most ? 'other.standsFor' : '1.0';
  const wgsl = `me.visits = 0u;
    for (other in neighbors) { me.sum += vec4f(other.offset, 1.0 + other.weight) * ${standsFor}; me.visits++; }`;
  const neighbors = { radius: 1, ...search };
  addStage(world, { name: 'sum', particles: cloud.particles, grid, neighbors, writes: ['sum', 'visits'], wgsl });
  return { ...cloud, run: (frames = 1) => runFrames(world, frames) };
}

describe.each(SPACES)('a search with `most`, in a grid of %j', (space) => {
  test('gives the same bits as one without, where it has no more candidates than that', async () => {
    const sums = [];
    for (const most of [undefined, 299]) {
      const { run, values } = createScene(randomPoints(1, 299, 2), { ...space, deterministic: true }, { most });
      await run();
      sums.push(values('sum'));
    }
    expect(mean(sums[0].map((sum) => sum[3]))).toBeGreaterThan(50);
    expect(sums[1]).toEqual(sums[0]);
  });

  test('visits about that many of a crowd, and its weighted sums are right on average for each particle', async () => {
    const [most, runs] = [64, 100];
    // A lopsided crowd on the corner of eight cells, in a thinner cloud.
    const points = [...randomPoints(1, 600, 0.4).map(([x, y, z]) => [x + 0.1, y - 0.1, z]), ...randomPoints(2, 200, 3)];
    const { run, values } = createScene(points, { ...space, deterministic: true }, { most });
    await run(runs);
    expect(Math.max(...values('visits'))).toBeLessThanOrEqual(2 * most);
    expect(mean(values('visits').slice(0, 600))).toBeGreaterThan(most / 2);
    const errors = values('sum').map((sum, k) => {
      const near = points.filter((other, j) => j !== k && gap(other, points[k]) < 1);
      const offsets = [0, 1, 2].map((axis) => near.reduce((all, other) => all + other[axis] - points[k][axis], 0));
      return [...offsets, near.length].map((exact, field) => (sum[field] / runs - exact) / Math.max(near.length, 100));
    });
    expectClose(meanVector(errors), [0, 0, 0, 0], 0.005);
    expect(Math.max(...errors.flat().map(Math.abs))).toBeLessThan(0.15);
  });
});

test('every particle of a crowd at one point is drawn equally often', async () => {
  const world = createGpuWorld();
  const { particles, values } = createCloud(world, Array(1000).fill([0.5, 0.5, 0.5]), { seen: 'f32' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1, deterministic: true });
  const neighbors = { radius: 1, most: 100, adds: ['seen'] };
  const wgsl = 'for (other in neighbors) { other.seen += other.standsFor; }';
  addStage(world, { name: 'look', particles, grid, neighbors, wgsl });
  await runFrames(world, 40);
  // 1,280 draws of one in ten vary by 8%.
  expectClose(
    values('seen').map((seen) => seen / 40 / 999),
    Array(1000).fill(1),
    0.25,
  );
  expectClose(mean(values('seen')) / 40, 999, 1);
});

test('a deterministic grid draws the same samples in whatever order the entities joined, stored or not', async () => {
  const sums = [];
  for (const isReversed of [false, true]) {
    const world = createGpuWorld();
    const ids = Array.from({ length: 1500 }, () => addEntity(world));
    for (const eid of isReversed ? ids : ids.toReversed()) removeEntity(world, eid);
    const points = randomPoints(5, 1500, 2.4);
    const space = { size: [2, 2, 2], deterministic: true };
    const { run, sum } = createScene(isReversed ? points.toReversed() : points, space, { most: 32 }, world);
    await run(2);
    sums.push([...sum.x]);
  }
  expect(new Set(sums[0]).size).toBeGreaterThan(1400);
  expect(sums[1]).toEqual(sums[0]);
});

describe('in a crowd', () => {
  const crowd = (count) => randomPoints(1, count, 0.01);
  const gridIn = (world) => addGrid(world, addEntity(world), { cellSize: 1, deterministic: true });

  test('a flock takes on the mean heading, not that of those that come first in their cells', async () => {
    const velocity = crowd(3000).map((_, k) => [3, k < 1000 ? 2 : -1, 0]);
    const { world, particles, run, values } = createMovers(crowd(3000), { velocity });
    const rules = { separation: 0, cohesion: 0, alignment: 12, fieldOfView: 7 };
    addFlockStage(world, { particles, grid: gridIn(world), ...rules });
    await run(20);
    expectClose(values('velocity'), Array(3000).fill([3, 0, 0]), 0.15);
  });

  test('a wave from one particle reaches all within three jumps', async () => {
    const strength = crowd(6000).map((_, k) => Number(k === 4321));
    const { world, particles, run, values } = createMovers(crowd(6000), { strength }, { strength: 'f32' });
    addPropagationStage(world, { particles, grid: gridIn(world), fade: 0 });
    await run(3);
    expect(new Set(values('strength'))).toEqual(new Set([1]));
  });

  test('the closest is a close one, and is exact with no limit on `most` or where the grid can narrow it down', async () => {
    const [points, sources] = [[...randomPoints(2, 50, 0.01), crowd(3000)[77]], crowd(3000)];
    const types = { exact: 'i32', close: 'i32', narrowed: 'i32' };
    const { world, particles, run, values } = createMovers(points, {}, types);
    const from = createMovers(sources, {}, {}, world).particles;
    const common = { particles, from, grid: gridIn(world), radius: 1, attribute: 'velocity' };
    const fine = addGrid(world, addEntity(world), { size: [0.01, 0.01, 0.01], cellSize: 0.001, deterministic: true });
    addCopyClosestStage(world, { ...common, name: 'exact', index: 'exact', most: Infinity });
    addCopyClosestStage(world, { ...common, name: 'close', index: 'close', most: 300 });
    addCopyClosestStage(world, { ...common, name: 'narrowed', index: 'narrowed', grid: fine });
    await run();
    const closer = (name) =>
      values(name).map((found, k) => sources.filter((each) => gap(each, points[k]) < gap(sources[found], points[k])));
    expect([...closer('exact'), ...closer('narrowed')].flat()).toEqual([]);
    // One sample of a tenth would leave about ten closer.
    expect(closer('close').flat().length).toBeGreaterThan(0);
    expect(mean(closer('close').map(({ length }) => length))).toBeLessThan(5);
  });
});

test('`most` has to be a count, and `standsFor` needs it', () => {
  expect(() => createScene([[0, 0, 0]], {}, { most: 0.5 })).toThrow(/most is 0.5/);
  const world = createGpuWorld();
  const { particles } = createCloud(world, [[0, 0, 0]]);
  const stage = { name: 'sum', particles, grid: addGrid(world, addEntity(world), { cellSize: 1 }) };
  const wgsl = 'for (other in neighbors) { let many = other.standsFor; }';
  expect(() => addStage(world, { ...stage, neighbors: { radius: 1 }, wgsl })).toThrow(/"standsFor" is no attribute/);
});
