import { addEntity, removeEntity } from 'bitecs';
import bunny from 'bunny';
import fc from 'fast-check';
import { addGrid, addMotion, setGrid, setPose } from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, randomPoints } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { expectBruteForce, referenceOf, watchPairs } from '../support/pairs.ts';

const TILTED = { position: [0.3, -0.2, 0.1], rotation: [0.2, 0.5, -0.3, 0.8] };

/** Returns the number of pairs, once they have been checked against brute force. */
async function search(points, options, radius, pose = {}) {
  const world = createGpuWorld();
  const cloud = createCloud(world, points);
  const grid = addGrid(world, addEntity(world), { expectLeftOut: true, ...options });
  setPose(world, grid, pose);
  return expectBruteForce(world, grid, await watchPairs(world, grid, cloud, { radius })(), radius, cloud);
}

describe('the neighbours are those of a brute-force search', () => {
  test.each([0, 1, 63, 64, 65, 257])('for %i particles, on a still and on a rotated grid', async (count) => {
    for (const pose of [{}, TILTED]) {
      const pairs = await search(randomPoints(count, count, 4), { size: [4, 4, 4], cellSize: 1 }, 1, pose);
      expect(pairs > count).toBe(count > 1);
    }
  });

  test('for the Stanford bunny, on a still and on a rotated grid', async () => {
    const points = bunny.positions.map((point) => point.map(Math.fround));
    for (const pose of [{ position: [0, 5, 0] }, { ...TILTED, position: [0, 5, 0] }]) {
      expect(await search(points, { size: [14, 14, 14], maxAxis: 28 }, 0.5, pose)).toBeGreaterThan(10_000);
    }
  });

  test.each([{ size: [4, 4, 4] }, { size: [4, 4, 4], periodic: true }, {}])(
    'when a grid of %j is filled from its last order, between joins and leaves',
    async (options) => {
      const world = createGpuWorld();
      const cloud = createCloud(world, randomPoints(1, 200, 5));
      const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true, ...options });
      const find = watchPairs(world, grid, cloud, { radius: 1 });
      for (let frame = 0; frame < 7; frame++) {
        if (frame === 2) {
          removeEntity(world, cloud.ids.shift());
          cloud.points.shift();
        }
        // One leaves as another joins, so the count stays the same.
        if (frame === 4) removeEntity(world, cloud.ids.splice(0, 1, cloud.add([0, 0, 0]))[0]);
        cloud.moveTo(randomPoints(frame, cloud.ids.length, 5));
        expect(expectBruteForce(world, grid, await find(), 1, cloud)).toBeGreaterThan(200);
      }
    },
  );

  test('on a grid that turns and moves, frame after frame, and whose options change', async () => {
    const world = createGpuWorld();
    const cloud = createCloud(world, randomPoints(1, 300, 6));
    const grid = addGrid(world, addEntity(world), {
      size: [5, 3, 4],
      cells: [4, 5, 2],
      pivot: [0.2, 0.5, 0.9],
      expectLeftOut: true,
    });
    addMotion(world, grid, { axis: [1, 2, 3], spin: 0.7, velocity: [0.1, 0, 0.2] });
    const find = watchPairs(world, grid, cloud, { radius: 1 });
    const changes = [
      {},
      { cellSize: 0.7, size: undefined },
      { maxAxis: 3 },
      { periodic: true },
      { size: null, periodic: false, cellSize: 1 },
    ];
    for (const [round, change] of changes.entries()) {
      setGrid(world, grid, change);
      find.stage.radius = 0.8 + round / 10;
      expect(expectBruteForce(world, grid, await find(), find.stage.radius, cloud)).toBeGreaterThan(100);
    }
  });

  test("among another set's particles, with the searchers outside the box too", async () => {
    const world = createGpuWorld();
    const [hunters, prey] = [createCloud(world, randomPoints(1, 100, 8)), createCloud(world, randomPoints(2, 300, 5))];
    const grid = addGrid(world, addEntity(world), { size: [5, 5, 5], cellSize: 1 });
    const pairs = await watchPairs(world, grid, hunters, { radius: 1.5 }, prey)();
    expect(expectBruteForce(world, grid, pairs, 1.5, hunters, prey)).toBeGreaterThan(300);
  });

  test('for random grids, poses, radii and clouds', async () => {
    const number = (min, max) => fc.integer({ min: min * 997, max: max * 997 }).map((value) => value / 997);
    const triple = (each) => fc.tuple(each, each, each);
    const grids = fc.oneof(
      fc.record({ cellSize: number(1, 9).map((edge) => edge / 3) }),
      fc.record({
        size: triple(number(2, 9)),
        cellSize: number(1, 9).map((edge) => edge / 3),
        periodic: triple(fc.boolean()),
      }),
      fc.record({
        size: triple(number(2, 9)),
        cells: triple(fc.integer({ min: 1, max: 9 })),
        pivot: triple(number(0, 1)),
      }),
      fc.record({ size: triple(number(5, 9)), maxAxis: fc.constant(300) }),
    );
    const world = createGpuWorld();
    const cloud = createCloud(world, randomPoints(3, 120, 7));
    const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true });
    const find = watchPairs(world, grid, cloud, { radius: 1 });
    const property = fc.asyncProperty(
      grids,
      fc.boolean(),
      triple(number(-2, 2)),
      triple(number(-1, 1)),
      number(0, 5),
      fc.nat(),
      async (options, deterministic, position, axis, radius, seed) => {
        setGrid(world, grid, { size: null, pivot: null, periodic: false, deterministic, ...options });
        setPose(world, grid, { position, rotation: [...axis, 0.5] });
        cloud.moveTo(randomPoints(seed, 120, 3 + (seed % 9)));
        find.stage.radius = radius;
        expectBruteForce(world, grid, await find(), radius, cloud);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 80 });
  });
});

describe('an endless grid', () => {
  test('lets points on either side of zero find each other', async () => {
    expect(
      await search(
        [
          [-0.3, 0, 0],
          [0.2, 0, 0],
        ],
        { cellSize: 0.6 },
        0.6,
      ),
    ).toBe(2);
  });

  test.each([3, 9, 40, 1000])(
    'gives each neighbour once at a radius of %i cells, where cells share buckets',
    async (cells) => {
      expect(await search(randomPoints(4, 200, 4), { cellSize: 1.5 / cells }, 1.5)).toBeGreaterThan(1000);
    },
  );

  test.each([1e4, 1e6, 1e7, 1e12, 1e30])('is exact at %d from the origin', async (far) => {
    const points = randomPoints(5, 150, 8).map(([x, y, z]) => [x + far, far > 1e7 ? y : y - far, z].map(Math.fround));
    for (const pose of [{}, TILTED]) expect(await search(points, { cellSize: 2 }, 2.5, pose)).toBeGreaterThan(500);
  });
});

describe('a periodic grid', () => {
  test('finds neighbours across its faces, on the axes that wrap', async () => {
    const points = [
      [-1.9, 0, 0],
      [1.9, 0, 0],
      [0, -1.9, 0],
      [0, 1.9, 0],
    ].map((point) => point.map(Math.fround));
    expect(await search(points, { size: [4, 4, 4], cellSize: 1, periodic: [true, false, false] }, 0.5)).toBe(2);
  });

  test.each([1.2, 2.5, 30])(
    'gives all neighbours once at a radius of %d, in a rotated box of 4 with cut cells',
    async (radius) => {
      const pairs = await search(
        randomPoints(6, 100, 9),
        { size: [4, 4, 4], cellSize: 0.9, periodic: true },
        radius,
        TILTED,
      );
      expect(radius === 30 ? pairs === 9900 : pairs > 900).toBe(true);
    },
  );
});

test.each([
  [{ size: [6, 5], cellSize: 1 }],
  [{ size: [6, 5], maxAxis: 4, periodic: true }],
  [{ flat: true, cellSize: 0.3 }],
])('a flat grid of %j serves positions that are { x, y }', async (options) => {
  const points = randomPoints(7, 200, 7).map(([x, y]) => [x, y]);
  expect(await search(points, options, 0.9, { rotation: [0, 0, 0.3, 1] })).toBeGreaterThan(500);
});

test('a radius of three cells finds all neighbours, once each', async () => {
  expect(await search(randomPoints(8, 200, 6), { size: [6, 6, 6], cellSize: 0.5 }, 1.5)).toBeGreaterThan(1000);
});

test('points exactly on the faces of the box are stored', async () => {
  const corners = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x * 75, y * 75, z * 75])));
  expect(await search(corners, { size: [150, 150, 150], cellSize: 75 }, 151)).toBe(24);
});

describe('a search by cells', () => {
  const spaces = [
    [{ size: [5, 4, 4.5], cellSize: 1 }],
    [{ size: [5, 2, 4.5], cellSize: 1, periodic: true }],
    [{ cellSize: 1 }],
    [{ size: [5, 4], cells: [3, 6] }],
  ];

  test.each(spaces)('visits the own cell, or the 27 around it, in a grid of %j', async (options) => {
    const world = createGpuWorld();
    const cloud = createCloud(world, randomPoints(9, 200, 3.9));
    const grid = addGrid(world, addEntity(world), options);
    const { cell, shape } = referenceOf(world, grid);
    const cells = cloud.points.map(cell);
    const apart = (a, b, axis) =>
      Math.min(Math.abs(a - b), shape.wraps[axis] ? shape.cells[axis] - Math.abs(a - b) : Infinity);
    for (const [rings, reach] of ['cell', 'adjacent'].entries()) {
      const expected = cloud.ids.flatMap((a, i) =>
        cloud.ids
          .filter((_, j) => i !== j && cells[i].every((at, axis) => apart(at, cells[j][axis], axis) <= rings))
          .map((b) => `${a} ${b}`),
      );
      const pairs = await watchPairs(world, grid, cloud, { reach })();
      expect(pairs.map(({ entity, other }) => `${entity} ${other}`).sort()).toEqual(expected.sort());
    }
  });
});
