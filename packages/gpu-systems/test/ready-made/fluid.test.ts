import { addEntity } from 'bitecs';
import { addFluidStage, addGrid, getGridStats, setPose } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { addTank, block, createMovers, expectClose, gap, mean, meanVector, speedOf } from './support.ts';

const createLiquid = (points, values = {}) => createMovers(points, values, { density: 'f32' });

test('a fluid at rest is within 3% of its rest density, by its own measure and by the room that it takes', async () => {
  const { world, particles, run, values } = createLiquid(block([6, 10, 6], 0.1));
  addFluidStage(world, { particles, grid: addTank(world, [0.6, 1.6, 0.6], 0.2) });
  await run(60);
  const heights = values('position').map(([, y]) => y);
  // The top layer lacks the neighbours above it.
  const densities = values('density').filter((_, k) => heights[k] < 0.85);
  expect(densities.length).toBeGreaterThan(280);
  expectClose([Math.min(...densities), Math.max(...densities)], [1, 1], 0.03);
  expectClose(2 * mean(heights), 1, 0.03);
  expect(Math.max(...values('velocity').map(speedOf))).toBeLessThan(0.2);
});

// J. C. Martin and W. J. Moyce, "An experimental study of the collapse of liquid columns on a rigid horizontal
// plane", Phil. Trans. R. Soc. A 244 (1952), 312–324, figure 3: a column of width a = 2.25 in and height 2a. Each pair
// is t √(2g / a) and the front's distance from the wall, in a. The figures are as read from the plot in
// https://github.com/pypr/pysph/blob/43b07665f81d65681a697485af9b87f69afb21f4/pysph/examples/db_exp_data.py
const FRONT = [
  [0.832, 1.217],
  [1.219, 1.474],
  [1.997, 2.292],
  [2.547, 2.995],
  [3.345, 4.134],
  [4.034, 4.944],
  [4.418, 5.881],
  [5.091, 6.98],
  [5.685, 7.945],
  [6.306, 8.966],
  [6.822, 9.986],
  [7.439, 10.963],
  [8.031, 11.977],
  [8.633, 13.005],
  [9.237, 13.97],
];

test("the front of a collapsing column follows Martin and Moyce's measurements to within 20%", async () => {
  const spacing = 1 / 12;
  const { world, particles, run, values } = createLiquid(block([12, 24], spacing));
  const fluid = addFluidStage(world, { particles, spacing, grid: addTank(world, [16, 2.4], 0.4) });
  const ratios = [];
  for (const [time, measured] of FRONT) {
    await run(Math.round((60 * time) / Math.sqrt(2 * 9.81)) - fluid.steps);
    ratios.push((Math.max(...values('position').map(([x]) => x)) + spacing / 2) / measured);
  }
  expectClose(
    ratios,
    FRONT.map(() => 1),
    0.2,
  );
});

test('viscosity damps a shear wave at the rate that the Navier–Stokes equations give', async () => {
  const points = block([6, 20], 0.1);
  const { world, particles, run, values } = createLiquid(points, {
    velocity: points.map(([, y]) => [0.1 * Math.sin(Math.PI * y), 0]),
  });
  const grid = addGrid(world, addEntity(world), { size: [0.6, 2], cellSize: 0.2, periodic: true });
  addFluidStage(world, { particles, grid, gravity: [0, 0], viscosity: 0.5 });
  await run(12);
  const amplitude = 2 * mean(values('velocity').map(([x], k) => x * Math.sin(Math.PI * points[k][1])));
  expectClose(Math.log(0.1 / amplitude) / (0.2 * Math.PI ** 2), 0.5, 0.05);
});

test('the liquid runs to the low side of a tilted tank, and stays in the grid that tilts with it', async () => {
  const { world, particles, run, values } = createLiquid(block([20, 8], 0.05));
  const grid = addTank(world, [1, 1], 0.2);
  addFluidStage(world, { particles, grid, spacing: 0.05, viscosity: 0.1 });
  for (let frame = 1; frame <= 70; frame++) {
    const half = (Math.min(frame / 15, 1) * Math.PI) / 8;
    setPose(world, grid, { rotation: [0, 0, Math.sin(half), Math.cos(half)] });
    getGridStats(world, grid, particles);
    await run();
  }
  // On its corner, the tank holds the liquid as a right triangle of area 0.4.
  expectClose(meanVector(values('position')), [0.5, 0.5 - Math.SQRT1_2 + (2 / 3) * Math.sqrt(0.4)], 0.04);
  expect(getGridStats(world, grid, particles)).toMatchObject({ stored: 160, outside: 0 });
});

test('drops that start at the same point part without NaN', async () => {
  const { world, particles, run, values } = createLiquid(Array(8).fill([1, 1]));
  addFluidStage(world, { particles, grid: addTank(world, [2, 2], 0.2), gravity: [0, 0] });
  await run(10);
  const places = values('position');
  expect(Math.min(...places.flatMap((a, k) => places.slice(0, k).map((b) => gap(a, b))))).toBeGreaterThan(0.05);
});
