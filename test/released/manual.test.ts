import { addComponent, addEntity } from 'bitecs';
import {
  createPool,
  findInSphere,
  findTotals,
  getComponents,
  getGridStats,
  readBackAll,
  setDelta,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { withWebGpu } from '../programs/in-process.ts';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

/** Runs some frames, and gives the totals of the attributes that are named. */
async function run(world, { frames = 1, delta = 1 / 60 }, ...asked) {
  setDelta(world, delta);
  for (let frame = 1; frame < frames; frame++) await settle(tesseraSystem(world));
  const answers = asked.map(([particles, name]) => findTotals(world, particles, name));
  await settle(tesseraSystem(world));
  return answers.map(({ value }) => value);
}

test('getting-started: the mast rides its ship, and the buoy drifts and turns', async () => {
  const { world, frame, Position, Pose, ship, mast, buoy } = await withWebGpu(
    () => import('./manual/getting-started.js'),
  );
  addComponent(world, ship, Position);
  Position.x[ship] = 3;
  frame(2);
  await settle(world);
  const read = (field, eid) => Object.values(field).map((values) => values[eid]);
  expect(read(Pose.position, mast)).toEqual([3, 2, 0]);
  expect(read(Pose.position, buoy)).toEqual(near([7, 1, 0]));
  expect(read(Pose.rotation, buoy)).toEqual(near([0, Math.sin(0.3), 0, Math.cos(0.3)]));
});

test('particles: the bird is teleported and knocked back, and the torch gives its burst and its rate', async () => {
  const { world, Position, Velocity, bird, sparks } = await withWebGpu(() => import('./manual/particles.js'));
  Velocity.x[bird] = Velocity.y[bird] = Velocity.z[bird] = 0;
  const [age, velocity] = await run(world, { delta: 0.5 }, [sparks, 'age'], [sparks, 'velocity']);
  await readBackAll(world);
  expect([Position.y[bird], Velocity.y[bird]]).toEqual([50, 5]);
  expect(age).toEqual({ count: 2 + 1000 + 250, sum: [626], min: [0.5], max: [0.5] });
  expect(velocity.max).toEqual(near([9, 9, 9], 0));

  const [later] = await run(world, { frames: 5, delta: 0.5 }, [sparks, 'age']);
  expect(later).toMatchObject({ count: 4 * 250, max: [2] });
});

test('grids: the box wraps along x and z, ends along y, and spins', async () => {
  const { world, grid } = await withWebGpu(() => import('./manual/grids.js'));
  const particles = createPool(world, { capacity: 3, attributes: { position: 'vec3f' } });
  spawnParticles(world, particles, { position: [99.5, 0, 0, -99.5, 0, 0, 0, 51, 0] });
  const found = findInSphere(world, { particles, grid, center: [99.5, 0, 0], radius: 1.5 });
  getGridStats(world, grid, particles);
  await run(world, { frames: 2, delta: 0 });
  expect(found.value).toHaveLength(2);
  expect(getGridStats(world, grid, particles)).toMatchObject({ stored: 2, outside: 1 });

  await run(world, { delta: 2 });
  expect(getComponents(world).Pose.rotation.w[grid]).toBeCloseTo(Math.cos(0.3), 4);
});

test('stages: birds flee the hawk, and cohere in fixed steps once that is enabled', async () => {
  const { world, birds, hawks, cohere, physics } = await withWebGpu(() => import('./manual/stages.js'));
  spawnParticles(world, birds, { position: [0, 0, 0, 2, 0, 0, 0, 0, 1], team: [1, 1, 2] });
  spawnParticles(world, hawks, { position: [0, 10, 0] });
  const [fled] = await run(world, {}, [birds, 'velocity']);
  expect([fled.min, fled.max]).toEqual([near([0, -0.5, 0]), near([0.1, -0.5, 0.05])]);

  cohere.enabled = true;
  const [both] = await run(world, {}, [birds, 'velocity']);
  // The first bird is pulled by 2 × 2 / 60 in all, and then flees by a twentieth of that more.
  const pull = 4 / 60;
  expect(both.sum[0]).toBeCloseTo(pull * 1.05 + (0.1 - pull) * 1.05 + 0.1, 4);
  expect(both.min[2]).toBe(0);
  expect([cohere.params.pull, cohere.radius, physics.steps]).toEqual([2, 3, 2]);
});

test('answers: a bullet hurts its target and dies, and the questions are answered', async () => {
  const { world, Position, bullets, Health, damageSystem, blast, power } = await withWebGpu(
    () => import('./manual/answers.js'),
  );
  const [close, far] = [2, 9].map((x) => {
    const eid = addEntity(world);
    addComponent(world, eid, Position);
    Position.x[eid] = x;
    Health[eid] = 100;
    return eid;
  });
  spawnParticles(world, bullets, { position: [9.5, 0, 0, 50, 0, 0], power: [30, 7] });
  await run(world, {});
  damageSystem(world);
  expect([Health[close], Health[far]]).toEqual([100, 70]);
  expect(blast.value).toEqual([close]);
  expect(power.value).toEqual({ count: 1, sum: [7], min: [7], max: [7] });
});

test('ready-made: a bird flies on, and a drop falls to the floor of its tank', async () => {
  const { world, birds, water, flock } = await withWebGpu(() => import('./manual/ready-made.js'));
  spawnParticles(world, birds, { position: [1, 0, 0], velocity: [0, 0, 0.6] });
  spawnParticles(world, water, { position: [1, -0.8, 0] });
  const [bird, drop] = await run(world, { frames: 30 }, [birds, 'position'], [water, 'position']);
  expect(bird.sum).toEqual(near([1, 0, 0.3]));
  expect(drop.sum).toEqual(near([1, -0.95, 0], 1));
  expect(flock.params.cohesion).toBe(5);
});

test('limits: the device has all that its adapter has, and runs a world', async () => {
  const { world, adapter, roomy } = await withWebGpu(() => import('./manual/limits.js'));
  expect(roomy.limits.maxStorageBufferBindingSize).toBe(adapter.limits.maxStorageBufferBindingSize);
  const pool = createPool(world, { capacity: 2, attributes: { heat: 'f32' } });
  spawnParticles(world, pool, { heat: [1, 2] });
  expect(await run(world, {}, [pool, 'heat'])).toEqual([{ count: 2, sum: [3], min: [1], max: [2] }]);
});
