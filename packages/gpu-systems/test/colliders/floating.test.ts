import { addEntity } from 'bitecs';
import {
  addCollider,
  addCollisionStage,
  addFluidStage,
  addGrid,
  setCollider,
  setDelta,
  setPose,
  settle,
  takeImpulse,
  tesseraSystem,
} from 'tessera-ecs';
import { BoxGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { block, createMovers, expectClose, mean } from '../ready-made/support.ts';
import { createPhysics, RAPIER, toVector } from './physics.ts';
import { soupOf } from './support.ts';

const [WIDTH, HEIGHT, COLUMNS, ROWS] = [0.8, 0.4, 24, 7];
const PITCH = 2.8;

/** A row of tanks, each with a slab that lies on its water. */
async function createTanks(slabs, addSolver = addFluidStage) {
  const points = slabs.flatMap((_, k) => block([COLUMNS, ROWS], 0.1).map(([x, y]) => [x + PITCH * k, y]));
  const movers = createMovers(points, {}, { density: 'f32' });
  const { world, particles, values } = movers;
  const grid = addGrid(world, addEntity(world), { size: [PITCH * slabs.length, 2], cellSize: 0.2 });
  setPose(world, grid, { position: [(PITCH * slabs.length) / 2 - 0.2, 0.9] });
  addCollider(world, addEntity(world), { shape: 'plane' });
  for (let k = 0; k <= slabs.length; k++) {
    setPose(world, addCollider(world, addEntity(world), { shape: { box: [0.4, 8] } }), {
      position: [PITCH * k - 0.2, 0],
    });
  }
  addSolver(world, { particles, grid });
  const physics = await createPhysics(world);
  physics.addFloor(0);
  const bodies = slabs.map(([density, lag], k) =>
    physics.addBox([PITCH * k + 1.2, ROWS * 0.1 + HEIGHT / 2], [WIDTH, HEIGHT], density, lag),
  );

  /** How far each reaches below the level of the water beside it. */
  function findDraughts() {
    const all = values('position');
    return bodies.map(({ position }, k) => {
      const [x, y] = position();
      const beside = all.slice(k * COLUMNS * ROWS, (k + 1) * COLUMNS * ROWS).filter(([at]) => Math.abs(at - x) > 0.6);
      return 2 * mean(beside.map(([, height]) => height)) - (y - HEIGHT / 2);
    });
  }

  /** Gives by how much each rose and fell in the last half second. */
  async function play(seconds, runFrame = () => movers.run()) {
    const heights = bodies.map(() => []);
    for (let frame = 0; frame < 60 * seconds; frame++) {
      physics.step();
      await runFrame(frame);
      for (const [k, { position }] of bodies.entries()) heights[k].push(position()[1]);
    }
    return heights.map((all) => Math.max(...all.slice(-30)) - Math.min(...all.slice(-30)));
  }
  return { ...movers, physics, bodies, findDraughts, play };
}

test('slabs float at the share of their depth that their density gives, and come to rest at lags of 0 to 5', async () => {
  const slabs = [
    [250, 0],
    [500, 1],
    [750, 2],
    [500, 3],
    [750, 4],
    [250, 5],
    [2000, 2],
  ];
  const { play, findDraughts } = await createTanks(slabs);
  const swings = await play(3.5);
  expectClose(
    findDraughts().slice(0, -1),
    slabs.slice(0, -1).map(([density]) => (HEIGHT * density) / 1000),
    0.05,
  );
  expect(Math.max(...swings)).toBeLessThan(0.01);
  expect(findDraughts().at(-1)).toBeGreaterThan(HEIGHT + 0.2);
}, 600_000);

test('a slab comes to rest when impulses arrive in lumps, and frames are shorter than steps', async () => {
  const { world, play, findDraughts } = await createTanks([[300, 0]]);
  setDelta(world, 1 / 144);
  let frames = 0;
  const swings = await play(4.5, async (step) => {
    for (; frames < (step + 1) * 2.4; frames++) tesseraSystem(world);
    if (step % 6 === 5) await settle(world);
  });
  expectClose(findDraughts(), [0.09], 0.05);
  expect(swings[0]).toBeLessThan(0.01);
});

test.each([
  ['a step for each frame', 1 / 144, 0],
  ['fixed steps that end before the frame does', 1 / 60, 0],
  ['fixed steps that run ahead of the frame', 1 / 60, 0.999],
])('a slab does not tremble at 144 frames a second, with %s', async (_, length, lead) => {
  const { world, physics, bodies } = await createTanks([[300, 0]]);
  const [{ eid, position }] = bodies;
  setPose(world, eid, { position: position() });
  setDelta(world, 1 / 144);
  physics.physics.timestep = length;
  const heights = [];
  for (let frame = 1, steps = 0; frame <= 5.5 * 144; frame++) {
    for (; steps + 1 <= frame / 144 / length + lead + 1e-6; steps++) physics.step();
    tesseraSystem(world);
    if (frame % 3 === 0) await settle(world);
    if (frame > 5 * 144) heights.push(position()[1]);
  }
  expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.005);
});

test('a slab that is given its mass back while it floats stays where it is', async () => {
  const { world, run, play, bodies } = await createTanks([[500, 1]]);
  const [{ eid, body, position }] = bodies;
  await play(1.5);
  const [, height] = position();
  setCollider(world, eid, { mass: null });
  setPose(world, eid, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
  for (let frame = 0; frame < 30; frame++) {
    takeImpulse(world, eid);
    await run();
  }
  setCollider(world, eid, { mass: body.mass() });
  await play(0.7);
  expectClose(position()[1], height, 0.06);
});

test('a bucket that is dropped with five times its mass in water comes to rest on the floor', async () => {
  const { world, particles, run, values } = createMovers(block([6, 5], 0.1), {}, { density: 'f32' });
  addFluidStage(world, { particles, grid: addGrid(world, addEntity(world), { flat: true, cellSize: 0.2 }) });
  const { addFloor, addBody, cuboid, step } = await createPhysics(world);
  addFloor(-0.3);
  const bucket = addBody([0.3, 0.5], [cuboid([0.6, 1])], 100, { shape: { box: [0.6, 1] }, inside: true }, 1);
  for (let frame = 0; frame < 100; frame++) {
    step();
    await run();
  }
  expectClose(bucket.position()[1], 0.2, 0.02);
  expectClose(mean(values('position').map(([, y]) => y)), -0.05, 0.1);
});

test('a crate comes to rest on a pile', async () => {
  const { play, bodies } = await createTanks([[500, 4]], addCollisionStage);
  const swings = await play(2.5);
  expect(Math.max(...swings)).toBeLessThan(0.01);
  // Rows that nest lie closer, by up to this share.
  for (const { position } of bodies) expect(position()[1] - HEIGHT / 2).toBeGreaterThan(0.7 * 0.85);
});

test('a jet turns a wheel', async () => {
  const points = block([2, 30], 0.1).map(([x, y]) => [x + 0.3, y + 0.8]);
  const { world, particles, run } = createMovers(points, { velocity: points.map(() => [0, -3]) }, { density: 'f32' });
  addFluidStage(world, { particles, grid: addGrid(world, addEntity(world), { flat: true, cellSize: 0.2 }) });
  const { physics, cuboid, addBody, step } = await createPhysics(world);
  const paddles = [
    [1.2, 0.1, 1],
    [0.1, 1.2, 1],
  ];
  const positions = paddles.flatMap((size) => [...soupOf(new BoxGeometry(...size)).positions]);
  const mesh = { positions, indices: Array.from({ length: positions.length / 3 }, (_, k) => k) };
  const wheel = addBody([0, 0], paddles.map(cuboid), 500, { shape: { mesh } }, 2);
  const axle = RAPIER.JointData.revolute(toVector([0, 0]), toVector([0, 0]), toVector([0, 0, 1]));
  physics.createImpulseJoint(axle, physics.createRigidBody(RAPIER.RigidBodyDesc.fixed()), wheel.body, true);
  for (let frame = 0; frame < 45; frame++) {
    step();
    await run();
  }
  // The jet ends at 8 m/s, and strikes 0.4 from the axle.
  expect(-wheel.body.angvel().z).toBeGreaterThan(3 / 0.4);
  expect(-wheel.body.angvel().z).toBeLessThan(8 / 0.4);
});
