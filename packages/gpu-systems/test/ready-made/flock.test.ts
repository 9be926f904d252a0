import { addEntity } from 'bitecs';
import { addFlockStage, addGrid, addMotionStage } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, randomPoints } from '../support/cloud.ts';
import { createMovers, expectClose, gap, mean, meanVector, speedOf } from './support.ts';

const nearestGaps = (points) =>
  points.map((point) => Math.min(...points.filter((other) => other !== point).map((other) => gap(point, other))));

const agreement = (velocities) => speedOf(meanVector(velocities.map((v) => v.map((value) => value / speedOf(v)))));

test('a flock from a random start aligns, and keeps its spacing and its speed', async () => {
  const box = [5, 5, 5];
  const { world, particles, run, values } = createMovers(randomPoints(1, 400, 5), {
    velocity: randomPoints(2, 400, 4),
  });
  const grid = addGrid(world, addEntity(world), { size: box, cellSize: 1, periodic: true, deterministic: true });
  addFlockStage(world, { particles, grid });
  addMotionStage(world, { particles, box, edges: 'wrap' });
  expect(agreement(values('velocity'))).toBeLessThan(0.1);
  expect(Math.min(...nearestGaps(values('position')))).toBeLessThan(0.1);

  await run(420);
  const gaps = nearestGaps(values('position'));
  expect(agreement(values('velocity'))).toBeGreaterThan(0.9);
  expect(Math.min(...gaps)).toBeGreaterThan(0.25);
  expectClose(mean(gaps), 0.5, 0.1);
  expectClose(mean(values('velocity').map(speedOf)), 3, 0.1);
});

test('a particle follows a mate ahead, and is blind to one behind until its field of view widens', async () => {
  const { world, particles, run, values } = createMovers(
    [
      [0, 0],
      [0.8, 0.1],
    ],
    {
      velocity: [
        [3, 0],
        [3, 0],
      ],
    },
  );
  const flock = addFlockStage(world, {
    particles,
    grid: addGrid(world, addEntity(world), { size: [4, 4], cellSize: 1 }),
  });
  await run();
  expect(values('velocity')[0][1]).toBeGreaterThan(0.005);
  expectClose(values('velocity')[1], [3, 0]);
  flock.params.fieldOfView = 2 * Math.PI;
  await run();
  expect(values('velocity')[1][1]).toBeLessThan(-0.005);
});

test('particles turn to the closest goal and from a threat within reach, and part from one point at rest', async () => {
  const { world, particles, run, values } = createMovers([
    [0, 0],
    [20, 0],
    [-20, 0],
    [-20, 0],
  ]);
  const seek = createCloud(world, [
    [0, 5],
    [0, -6],
  ]).particles;
  const flee = createCloud(world, [
    [20, 1],
    [5, 0],
  ]).particles;
  const grid = addGrid(world, addEntity(world), { size: [50, 50], cellSize: 1 });
  addFlockStage(world, { particles, grid, seek, flee, seekRadius: 10 });
  await run(120);
  const [seeker, fugitive, ...twins] = values('velocity');
  expectClose(
    [seeker, fugitive].map(([x, y]) => Math.atan2(y, x)),
    [Math.PI / 2, -Math.PI / 2],
  );
  expect(gap(...twins)).toBeGreaterThan(0.1);
});
