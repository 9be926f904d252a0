import { addEntity } from 'bitecs';
import { addCollider, addCollisionStage, addGrid } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.ts';
import { block, createMovers, expectClose, gap, mean, speedOf } from './support.ts';

/** Spheres in empty space, after some frames. */
async function drift(frames, points, values = {}, options = {}) {
  const types = Object.fromEntries(['radius', 'mass'].filter((name) => name in values).map((name) => [name, 'f32']));
  const movers = createMovers(points, values, types);
  const { world, particles } = movers;
  const grid = addGrid(world, addEntity(world), { size: [200, 200, 200], cellSize: 50 });
  addCollisionStage(world, { particles, grid, radius: 1, gravity: [0, 0, 0], partingSpeed: 10, ...options });
  await movers.run(frames);
  return { places: movers.values('position'), velocities: movers.values('velocity') };
}

test('two equal spheres part evenly, and no faster than they may', async () => {
  const { places, velocities } = await drift(10, [
    [1, 2, 3],
    [2, 2, 3],
  ]);
  expect(gap(...places)).toBeGreaterThanOrEqual(2);
  expectClose(places[0], [3 - places[1][0], 2, 3]);
  expectClose(
    velocities,
    [
      [-5, 0, 0],
      [5, 0, 0],
    ],
    1e-3,
  );
});

test.each([
  ['their size', { radius: [1, 0.5] }, [8, 1]],
  ['an attribute', { radius: [1, 0.5], mass: [1, 3] }, [1, 3]],
])('unequal spheres keep their centre of mass, which goes by %s', async (_, values, masses) => {
  const start = [
    [0, 0, 0],
    [0.3, 0.4, 0],
  ];
  const centre = ([a, b]) =>
    a.map((value, axis) => (value * masses[0] + b[axis] * masses[1]) / (masses[0] + masses[1]));
  const { places } = await drift(10, start, values);
  expect(gap(...places)).toBeGreaterThanOrEqual(1.5);
  expectClose(centre(places), centre(start));
});

test('spheres that start at the same point part without NaN', async () => {
  const { places } = await drift(25, Array(12).fill([1, 1, 1]));
  expect(places.flat().every(Number.isFinite)).toBe(true);
  expect(Math.min(...places.flatMap((a, k) => places.slice(0, k).map((b) => gap(a, b))))).toBeGreaterThan(1.99);
});

test("a glancing blow hands on as much sideways speed as Coulomb's law allows", async () => {
  const blow = (friction) =>
    drift(
      1,
      [
        [0, 0, 0],
        [2, 0, 0],
      ],
      {
        velocity: [
          [0.1, 0.1, 0],
          [0, 0, 0],
        ],
      },
      { friction },
    );
  const [[, smooth], [, rough]] = [(await blow(0)).velocities, (await blow(0.2)).velocities];
  expectClose([smooth[1] / smooth[0], rough[1] / rough[0]], [0, 0.2], 0.01);
});

test('a pile 20 layers deep overlaps by under 5% of a radius on average, and stays at rest', async () => {
  const [radius, width] = [0.05, 0.33];
  const random = seededRandom(1);
  const start = block([3, 31, 3], 0.11).map((point) => point.map((value) => value + (random() - 0.5) * 0.04));
  const { world, particles, run, values } = createMovers(start);
  // Space wraps at the sides, so that no wall bears any of the weight.
  const options = { size: [width, 3.52, width], pivot: [0, 0.02, 0], cells: [3, 28, 3], periodic: [true, false, true] };
  const grid = addGrid(world, addEntity(world), { ...options, deterministic: true });
  addCollider(world, addEntity(world), { shape: 'plane' });
  addCollisionStage(world, { particles, grid, radius });
  await run(210);
  const settled = values('position');
  await run(30);
  const places = values('position');

  const shortWay = (offset, axis) => (axis === 1 ? offset : offset - width * Math.round(offset / width));
  const overlap = (a, b) => 2 * radius - speedOf(a.map((value, axis) => shortWay(value - b[axis], axis)));
  const overlaps = places.flatMap((a, k) => places.slice(0, k).map((b) => overlap(a, b))).filter((depth) => depth > 0);
  expect(Math.max(...places.map(([, y]) => y)) + radius).toBeGreaterThan(20 * 2 * radius);
  expect(overlaps.length).toBeGreaterThan(2 * places.length);
  expect(mean(overlaps)).toBeLessThan(0.05 * radius);
  expect(Math.max(...overlaps)).toBeLessThan(0.25 * radius);
  expect(Math.max(...places.map((place, k) => gap(place, settled[k])))).toBeLessThan(0.05 * radius);
});
