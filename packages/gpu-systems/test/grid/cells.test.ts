import { addEntity, removeEntity } from 'bitecs';
import {
  addGrid,
  addSocket,
  addStage,
  createPool,
  getComponents,
  getGridStats,
  onError,
  setGrid,
  setPose,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { expectBruteForce, referenceOf, watchPairs } from '../support/pairs.ts';

const [STORED, OVERFLOW, OUTSIDE] = [0, 1, 2];

/** A cloud in a grid, with a stage that records each particle's status. */
function createScene(points, options, types = {}, wgsl = '') {
  const world = createGpuWorld();
  const cloud = createCloud(world, points, { status: 'i32', ...types });
  const grid = addGrid(world, addEntity(world), { expectLeftOut: true, ...options });
  const writes = ['status', ...Object.keys(types)];
  addStage(world, {
    name: 'look',
    particles: cloud.particles,
    grid,
    writes,
    wgsl: `me.status = gridStatus(); ${wgsl}`,
  });
  return { world, cloud, grid, stats: () => getGridStats(world, grid, cloud.particles) };
}

function groupByCell(world, grid, cloud) {
  const groups = new Map();
  for (const [k, point] of cloud.points.entries()) {
    const cell = referenceOf(world, grid).cell(point);
    if (cell) groups.set(`${cell}`, [...(groups.get(`${cell}`) ?? []), k]);
  }
  return [...groups.values()];
}

async function recordWarnings(work) {
  const [warnings, { warn }] = [[], console];
  console.warn = (message) => warnings.push(message);
  await work().finally(() => Object.assign(console, { warn }));
  return warnings;
}

test.each([
  [{ size: [6, 4, 5], cells: [3, 5, 2] }],
  [{ size: [6, 4, 5], maxAxis: 4, pivot: [0.3, 0.6, 0.5] }],
  [{ size: [6, 4, 5], cellSize: 1.4, periodic: [true, false, true] }],
  [{ cellSize: 1.4 }],
])('the grid functions agree with the CPU reference on a turned grid of %j', async (options) => {
  const types = { cell: 'vec3i', unit: 'vec3f', inside: 'u32', crowd: 'i32', listed: 'i32', beyond: 'i32' };
  const { world, grid, cloud } = createScene(
    randomPoints(1, 400, 7),
    options,
    types,
    `
    me.cell = cellOf(me.position);
    me.unit = gridUnit(me.position);
    me.inside = u32(insideGrid(me.position));
    me.crowd = cellCount(me.cell);
    for (var k = 0; k < me.crowd; k++) { me.listed += i32(cellParticle(me.cell, k) == me.index); }
    me.beyond = max(cellParticle(me.cell, me.crowd), cellParticle(me.cell, -1));`,
  );
  setPose(world, grid, { position: [0.5, 0, -0.25], rotation: [0.3, 0.1, 0.5, 0.8] });
  await runFrames(world);

  const { cell, shape } = referenceOf(world, grid);
  const cells = cloud.points.map(cell);
  const crowds = cells.map((own) => (own ? cells.filter((other) => `${other}` === `${own}`).length : 0));
  expect(cloud.values('cell').map((found, k) => cells[k] && found)).toEqual(
    cells.map((own) => own?.map((at) => at + 0)),
  );
  expect(cloud.values('inside')).toEqual(cells.map((own) => (own ? 1 : 0)));
  expect(cloud.values('status')).toEqual(cells.map((own) => (own ? STORED : OUTSIDE)));
  expect(cloud.values('crowd')).toEqual(crowds);
  expect(cloud.values('listed')).toEqual(cloud.values('inside'));
  expect(new Set(cloud.values('beyond'))).toEqual(new Set([-1]));
  const fromUnit = (unit) =>
    unit.map((share, axis) => Math.floor((share * (options.size?.[axis] ?? 1)) / shape.cellSize[axis]) + 0);
  expect(cloud.values('unit').map((unit, k) => cells[k] && fromUnit(unit))).toEqual(
    cells.map((own) => own?.map((at) => at + 0)),
  );
});

test('a point exactly on a face between two cells is in the upper one', async () => {
  const steps = Array.from({ length: 41 }, (_, k) => k - 20);
  const { world, cloud } = createScene(
    steps.map((k) => [k * 75, k * 75, 0]),
    { cellSize: 75 },
    { cell: 'vec3i' },
    'me.cell = cellOf(me.position);',
  );
  await runFrames(world);
  expect(cloud.values('cell')).toEqual(steps.map((k) => [k, k, 0]));
});

describe('under a cap', () => {
  const spaces = [{ size: [4, 4, 4] }, { size: [4, 4, 4], deterministic: true }, {}, { deterministic: true }];

  test.each(spaces.map((space) => [space]))(
    'each cell of a grid of %j stores the lesser of its count and the cap',
    async (space) => {
      const { world, grid, cloud, stats } = createScene(randomPoints(2, 600, 5), { cellSize: 1, ...space });
      const groups = groupByCell(world, grid, cloud);
      for (const maxPerCell of [1, 4, 25]) {
        setGrid(world, grid, { maxPerCell });
        await runFrames(world);
        const status = cloud.values('status');
        const winners = groups.map((group) => group.filter((k) => status[k] === STORED));
        expect(winners.map((group) => group.length)).toEqual(groups.map((group) => Math.min(group.length, maxPerCell)));
        if (space.deterministic) expect(winners).toEqual(groups.map((group) => group.slice(0, maxPerCell)));
        const count = (wanted) => status.filter((each) => each === wanted).length;
        const fullestCell = Math.max(...groups.map((group) => group.length));
        expect(stats()).toEqual({
          stored: count(STORED),
          overflow: count(OVERFLOW),
          outside: 600 - groups.flat().length,
          invalid: 0,
          fullestCell,
        });
      }
    },
  );

  test('those left out still search, and only cannot be found', async () => {
    const { world, grid, cloud } = createScene(randomPoints(3, 10, 0.5), {
      size: [2, 2, 2],
      maxAxis: 1,
      maxPerCell: 3,
      deterministic: true,
    });
    const pairs = await watchPairs(world, grid, cloud, { radius: 2 })();
    expect(new Set(pairs.map(({ other }) => other))).toEqual(new Set(cloud.ids.slice(0, 3)));
    expect(pairs.length).toBe(7 * 3 + 3 * 2);
  });
});

test('1,000 particles in one cell all find one another', async () => {
  const { world, grid, cloud, stats } = createScene(Array(1000).fill([1, 1, 1]), { size: [8, 8, 8], cellSize: 2 });
  addStage(world, {
    name: 'count',
    particles: cloud.particles,
    grid,
    neighbors: { radius: 0.1 },
    writes: ['status'],
    wgsl: 'for (other in neighbors) { me.status++; }',
  });
  await runFrames(world);
  expect(new Set(cloud.values('status'))).toEqual(new Set([999]));
  expect(stats().fullestCell).toBe(1000);
});

test.each([[{ size: [4, 4, 4] }], [{ size: [4, 4, 4], periodic: true }], [{}]])(
  'in a grid of %j, a NaN or infinite position is in no cell, harms nobody and is counted',
  async (space) => {
    const bad = [
      [Number.NaN, 0, 0],
      [0, Infinity, 0],
      [0, 0, -Infinity],
    ];
    const { world, grid, cloud, stats } = createScene([...bad, ...randomPoints(4, 60, 3)], { cellSize: 1, ...space });
    expect(
      expectBruteForce(world, grid, await watchPairs(world, grid, cloud, { radius: 1 })(), 1, cloud),
    ).toBeGreaterThan(100);
    expect(cloud.values('status').slice(0, 4)).toEqual([OUTSIDE, OUTSIDE, OUTSIDE, STORED]);
    expect(stats()).toMatchObject({ stored: 60, invalid: 3, outside: 0 });
  },
);

test('a deterministic grid gives the same bits, in whatever order the entities joined', async () => {
  const sums = [];
  for (const isReversed of [false, true, false]) {
    const world = createGpuWorld();
    const ids = Array.from({ length: 3000 }, () => addEntity(world));
    // Removed ids come back last first, and they join in that order.
    for (const eid of isReversed ? ids : ids.toReversed()) removeEntity(world, eid);
    const points = randomPoints(5, 3000, 4);
    const cloud = createCloud(world, isReversed ? points.toReversed() : points, { sum: 'vec3f' });
    const grid = addGrid(world, addEntity(world), { size: [4, 4, 4], cellSize: 2, deterministic: true });
    const wgsl = 'for (other in neighbors) { me.sum = me.sum * 0.99 + other.offset; }';
    addStage(world, {
      name: 'sum',
      particles: cloud.particles,
      grid,
      neighbors: { radius: 0.6 },
      writes: ['sum'],
      wgsl,
    });
    await runFrames(world);
    sums.push([...cloud.sum.x]);
  }
  expect(new Set(sums[0]).size).toBeGreaterThan(2900);
  expect(sums.slice(1)).toEqual([sums[0], sums[0]]);
});

test('each set has a table of its own in a shared grid, and a set has one in each grid', async () => {
  const world = createGpuWorld();
  const clouds = [5, 9].map((count) => createCloud(world, randomPoints(count, count, 1)));
  const grids = [2, 7].map((maxPerCell) =>
    addGrid(world, addEntity(world), { size: [2, 2, 2], maxAxis: 1, maxPerCell, expectLeftOut: true }),
  );
  const tables = grids.flatMap((grid) => clouds.map(({ particles }) => ({ grid, particles })));
  for (const table of tables) addStage(world, { name: 'look', ...table, wgsl: 'let status = gridStatus();' });
  await runFrames(world);
  expect(tables.map(({ grid, particles }) => getGridStats(world, grid, particles).stored)).toEqual([2, 2, 5, 7]);
});

test('a table is right when its cells take many workgroups to scan', async () => {
  const world = createGpuWorld();
  const pool = createPool(world, { capacity: 700_000, attributes: { position: 'vec3f' } });
  const side = 88;
  const position = Float32Array.from(
    { length: side ** 3 * 3 },
    (_, k) => (Math.floor(Math.floor(k / 3) / side ** (k % 3)) % side) - 43.5,
  );
  spawnParticles(world, pool, { position });
  const grid = addGrid(world, addEntity(world), { size: [side, side, side], cellSize: 1 });
  addStage(world, { name: 'look', particles: pool, grid, wgsl: 'let status = gridStatus();' });
  await runFrames(world);
  expect(getGridStats(world, grid, pool)).toEqual({
    stored: side ** 3,
    overflow: 0,
    outside: 0,
    invalid: 0,
    fullestCell: 1,
  });
});

describe('particles that are left out', () => {
  test('bring one warning with the fix, also if that lasted for one frame only', async () => {
    const { world, grid } = createScene(
      [
        [0, 0, 0],
        [0.1, 0, 0],
      ],
      { size: [2, 2, 2], maxAxis: 1, expectLeftOut: false },
    );
    const warnings = await recordWarnings(async () => {
      await runFrames(world);
      for (const x of [9, 0, 0]) {
        setPose(world, grid, { position: [x, 0, 0] });
        tesseraSystem(world);
      }
      await settle(world);
      setGrid(world, grid, { maxPerCell: 1 });
      await runFrames(world);
    });
    expect(warnings).toEqual([
      expect.stringMatching(/Grid 3 left out.*set 1.*2 outside the box \(enlarge size.*expectLeftOut/),
    ]);
  });

  test('bring none if the game expects them', async () => {
    const { world, stats } = createScene([[9, 0, 0]], { size: [2, 2, 2], maxAxis: 1 });
    expect(await recordWarnings(() => runFrames(world))).toEqual([]);
    expect(stats().outside).toBe(1);
  });
});

test("a grid on a particle's socket is where the GPU has the particle in that very frame", async () => {
  const world = createGpuWorld();
  const Rider = createCloud(world, [[0, 0, 0]]);
  addStage(world, { name: 'fly', particles: Rider.particles, writes: ['position'], wgsl: 'me.position.x += 10;' });
  const posts = createCloud(
    world,
    [0, 10, 20, 30].map((x) => [x, 5, 0]),
    { visits: 'u32' },
  );
  const socket = addSocket(world, Rider.ids[0], { particles: Rider.particles, offset: [0, 5, 0] });
  const grid = addGrid(world, socket, { size: [2, 2, 2], maxAxis: 1, expectLeftOut: true });
  const wgsl = 'if (gridStatus() == STORED) { me.visits += time.frame + 1u; }';
  addStage(world, { name: 'visit', particles: posts.particles, grid, writes: ['visits'], wgsl });
  await runFrames(world, 3);
  expect(posts.values('visits')).toEqual([0, 1, 2, 3]);
  expect(getGridStats(world, grid, posts.particles)).toMatchObject({ stored: 1, outside: 3, fullestCell: 1 });
});

test('a system can animate the Grid component, and a bad value or pose is reported and left unused', async () => {
  const { world, grid, cloud } = createScene([[3, 0, 0]], { size: [2, 2, 2], cellSize: 1 });
  const { Grid, Pose } = getComponents(world);
  onError(world, () => {});
  Grid.size.x[grid] = 8;
  await runFrames(world);
  Grid.size.x[grid] = -1;
  await expect(runFrames(world)).rejects.toThrow(/Grid component of entity 2: size is \[-1, 2, 2\]/);
  Pose.position.x[grid] = Number.NaN;
  await expect(runFrames(world)).rejects.toThrow(/Grid 2 stays where it was.*setPose/);
  expect([Grid.size.x[grid], cloud.values('status')]).toEqual([8, [STORED]]);
});
