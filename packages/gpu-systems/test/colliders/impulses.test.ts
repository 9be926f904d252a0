import { addEntity, removeEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addCollisionStage,
  addFluidStage,
  addGrid,
  addMotionStage,
  attachDevice,
  createPool,
  disposeWorld,
  setCollider,
  setPaused,
  setPose,
  spawnParticles,
  takeImpulse,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { block, createMovers, expectClose, gap, mean } from '../ready-made/support.ts';
import { createGpuWorld } from '../support/device.ts';
import { newDevice } from '../support/watched.ts';
import { createPhysics } from './physics.ts';

const NOTHING = { impulse: [0, 0, 0], angularImpulse: [0, 0, 0] };

const addFlatGrid = (world) => addGrid(world, addEntity(world), { size: [10, 8], cellSize: 0.2 });

/** Balls of 2 kg, which lose nothing in a bounce. */
function createBalls(points, velocity, options = {}) {
  const movers = createMovers(points, { velocity, mass: points.map(() => 2) }, { mass: 'f32' });
  addMotionStage(movers.world, { particles: movers.particles });
  addColliderStage(movers.world, { particles: movers.particles, radius: 0.05, bounce: 1, friction: 0, ...options });
  return movers;
}

function addWall(world, position, options = {}) {
  const wall = addCollider(world, addEntity(world), { shape: { box: [0.2, 2, 2] }, ...options });
  setPose(world, wall, { position });
  return wall;
}

test('a wall without mass gets twice the momentum of a ball, about its centre, and once', async () => {
  const { world, run } = createBalls([[0, 0.5, 3]], [[6, 0, 0]]);
  const [wall, other] = [addWall(world, [1, 0, 3]), addWall(world, [1, 0, -3])];
  expect([takeImpulse(world, wall), takeImpulse(world, other)]).toEqual([NOTHING, NOTHING]);
  // More frames than can be read back at once.
  await run(20);
  const { impulse, angularImpulse } = takeImpulse(world, wall);
  expectClose([impulse, angularImpulse], [24, 0, 0, 0, 0, -12], 1e-3);
  expect([takeImpulse(world, wall), takeImpulse(world, other)]).toEqual([NOTHING, NOTHING]);
});

test('a ball hands its speed to a body of its own mass, and less where the body can turn away', async () => {
  const points = [-3, 3].map((z) => [0, z > 0 ? 0.5 : 0, z]);
  const { world, run, values } = createBalls(points, [
    [6, 0, 0],
    [6, 0, 0],
  ]);
  const walls = [addWall(world, [1, 0, -3], { mass: 2 }), addWall(world, [1, 0, 3], { mass: 2, inertia: 0.25 })];
  await run(9);
  // 2 m v / (1 + m / M + m r² / I)
  expectClose(
    walls.map((wall) => takeImpulse(world, wall).impulse[0]),
    [12, 6],
    0.01,
  );
  expectClose(values('velocity'), [0, 0, 0, 3, 0, 0], 0.01);
});

test.each([
  ['a sphere', { sphere: 1 }, 0.4],
  ['a box', { box: [2, 4, 1] }, 20 / 12],
  // A cylinder of 3/5 of the mass, and two half balls.
  ['a capsule', { capsule: { radius: 1, length: 2 } }, 0.6 * (7 / 12) + 0.4 * (0.4 + 1 + 0.75)],
])('the inertia of %s is that of its solid', async (_, shape, moment) => {
  // Friction stops it dead on the body, with a push along the diagonal at an arm of 1.05.
  const { world, run } = createBalls([[-1.1, -0.1, 0]], [[6, 6, 0]], { bounce: 0, friction: 10 });
  const body = addCollider(world, addEntity(world), { shape, mass: 2 });
  await run();
  const { impulse, angularImpulse } = takeImpulse(world, body);
  const lever = angularImpulse[2] / Math.hypot(...impulse);
  expectClose(lever, -1.05 / Math.SQRT2, 0.04);
  expectClose(impulse[0], 12 / (2 + lever ** 2 / moment), 0.01);
});

test('a crowd that hits a light body all at once gives it no more energy than it had', async () => {
  const points = block([1, 10, 10], 0.15).map(([, y, z]) => [0, y - 0.75, z - 0.75]);
  const { world, run, values } = createBalls(
    points,
    points.map(() => [6, 0, 0]),
    { bounce: 0 },
  );
  const wall = addWall(world, [1, 0, 0], { mass: 10 });
  await run(9);
  const [impulse] = takeImpulse(world, wall).impulse;
  const speeds = values('velocity').map(([x]) => x);
  expectClose(impulse + 200 * mean(speeds), 1200, 0.1);
  expect(impulse / 10).toBeGreaterThan(3);
  expect(impulse / 10).toBeLessThan(12);
});

test('what has arrived outlasts a pause and a new device, and goes with its collider', async () => {
  const { world, run } = createBalls([[0, 0, 0]], [[6, 0, 0]]);
  const wall = addWall(world, [1, 0, 0], { mass: 1e9 });
  await run(12);
  setPaused(world, true);
  await run(3);
  const other = await newDevice();
  attachDevice(world, other);
  await run();
  expectClose(takeImpulse(world, wall).impulse, [24, 0, 0], 1e-3);
  removeEntity(world, wall);
  expect(takeImpulse(world, addWall(world, [1, 0, 0], { mass: 1 }))).toEqual(NOTHING);
  disposeWorld(world);
});

test('a body that takes the place of one which was just hit gets none of its impulse', async () => {
  const { world, run } = createBalls([[0, 0, 0]], [[6, 0, 0]]);
  const [wall, far] = [addWall(world, [1, 0, 0], { mass: 1e9 }), addWall(world, [9, 0, 0], { mass: 1 })];
  for (let frame = 0; frame < 10; frame++) tesseraSystem(world);
  removeEntity(world, wall);
  const next = addWall(world, [5, 0, 0], { mass: 1 });
  await run(2);
  expect([takeImpulse(world, next), takeImpulse(world, far)]).toEqual([NOTHING, NOTHING]);
});

test.each([
  ['water', addFluidStage, 0.01],
  ['a pile', addCollisionStage, Math.PI * 0.05 ** 2],
])('a tank bears the weight of %s, by its restDensity', async (_, addSolver, volume) => {
  const { world, particles, run } = createMovers(block([6, 5], 0.1), {}, { density: 'f32' });
  const tank = addCollider(world, addEntity(world), { shape: { box: [0.6, 1] }, inside: true });
  setPose(world, tank, { position: [0.3, 0.5] });
  addSolver(world, { particles, grid: addFlatGrid(world), restDensity: 800 });
  takeImpulse(world, tank);
  await run(20);
  takeImpulse(world, tank);
  await run(30);
  const weight = 30 * 800 * volume * 9.81;
  expectClose(
    takeImpulse(world, tank).impulse.map((part) => part / (weight * 0.5)),
    [0, -1, 0],
    0.02,
  );
});

test.each([
  ['water', addFluidStage, 10],
  ['a pile', addCollisionStage, 10 * Math.PI * 0.25],
])('%s and the bodies that it hits keep their momentum, though these hear of it late', async (_, addSolver, mass) => {
  const points = block([5, 8], 0.1).map(([x, y]) => [x - 1, y - 0.4]);
  const { world, particles, run, values } = createMovers(
    points,
    { velocity: points.map(() => [2, 0]) },
    { density: 'f32' },
  );
  addSolver(world, { particles, grid: addFlatGrid(world), gravity: [0, 0] });
  const { addBox, step } = await createPhysics(world, 0);
  const boxes = [addBox([-0.2, 0.35], [0.3, 0.4], 300, 0), addBox([-0.2, -0.3], [0.3, 0.4], 1500, 3)];
  for (let frame = 0; frame < 60; frame++) {
    step();
    await run();
  }
  const ofBodies = (axis) => boxes.reduce((sum, { body, velocity }) => sum + body.mass() * velocity()[axis], 0);
  const ofParticles = (axis) => 40 * mass * mean(values('velocity').map((velocity) => velocity[axis]));
  const before = 40 * mass * 2;
  expect(ofBodies(0) / before).toBeGreaterThan(0.15);
  expect(
    gap(
      [0, 1].map((axis) => (ofBodies(axis) + ofParticles(axis)) / before),
      [1, 0],
    ),
  ).toBeLessThan(0.01);
});

test('what one stage gives a body, the particles of another meet at once', async () => {
  const { world, run, values } = createBalls([[1.2, 0, 0]], [[0, 0, 0]]);
  const shot = createMovers([[0.7, 0, 0]], { velocity: [[6, 0, 0]], mass: [2000] }, { mass: 'f32' }, world);
  addMotionStage(world, { particles: shot.particles });
  addColliderStage(world, { particles: shot.particles, radius: 0.05, bounce: 1, friction: 0 });
  const { addBox, step } = await createPhysics(world, 0);
  addBox([1, 0, 0], [0.2, 2, 2], 2500);
  for (let frame = 0; frame < 6; frame++) {
    step();
    await run();
  }
  // The body has taken over the shot's speed, and a light ball leaves it at twice that.
  expectClose(values('velocity'), [12, 0, 0], 0.5);
});

test('specks that hit a body all at once give it no more energy than they had', async () => {
  const points = block([1, 150, 150], 0.01).map(([, y, z]) => [0.8, y - 0.75, z - 0.75]);
  const { world, run } = createMovers([[9, 9, 9]]);
  const attributes = { position: 'vec3f', velocity: 'vec3f', mass: 'f32' };
  const particles = createPool(world, { capacity: points.length, attributes });
  const velocity = points.flatMap(() => [6, 0, 0]);
  spawnParticles(world, particles, { position: points.flat(), velocity, mass: points.map(() => 2) });
  addMotionStage(world, { particles });
  addColliderStage(world, { particles, radius: 0.05, bounce: 0, friction: 0 });
  const wall = addWall(world, [1, 0, 0], { mass: 18_000, inertia: 0 });
  await run();
  const [impulse] = takeImpulse(world, wall).impulse;
  expect(impulse / 18_000).toBeGreaterThan(3);
  expect(impulse / 18_000).toBeLessThan(12);
});

test('a bad mass, inertia or entity is named, and the collider stays as it was', () => {
  const world = createGpuWorld();
  const ball = addCollider(world, addEntity(world), { shape: { sphere: 1 } });
  expect(() => setCollider(world, ball, { mass: 0 })).toThrow(/setCollider: mass is 0/);
  expect(() => setCollider(world, ball, { mass: 1, inertia: [1, Number.NaN, 1] })).toThrow(/setCollider: inertia is/);
  expect(() => setCollider(world, ball, { inertia: 1 })).toThrow('inertia is for a body. Give it a mass too.');
  expect(() => takeImpulse(world, addEntity(world))).toThrow(/takeImpulse: entity \d+ is no collider/);
  expect(takeImpulse(world, ball)).toEqual(NOTHING);
});
