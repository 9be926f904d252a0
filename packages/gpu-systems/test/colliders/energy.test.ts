import { addEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addCollisionStage,
  addFluidStage,
  addGrid,
  addMotion,
  addMotionStage,
  addStage,
  addStageGroup,
  setDelta,
  setPose,
  tesseraSystem,
} from 'tessera-ecs';
import { BoxGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { addTank, block, createMovers, expectClose, gap, mean, speedOf } from '../ready-made/support.ts';
import { soupOf } from './support.ts';

const addWideGrid = (world) => addGrid(world, addEntity(world), { size: [8, 2], cellSize: 0.2, deterministic: true });

test.each([
  ['water in a tank', addFluidStage, { shape: { box: [0.8, 1] }, inside: true }],
  ['water in a mesh', addFluidStage, { shape: { mesh: soupOf(new BoxGeometry(0.8, 1, 1)) } }],
  ['a pile in a tank', addCollisionStage, { shape: { box: [0.8, 1] }, inside: true }],
])('a long frame does not stir %s that is carried at 2 m/s', async (_, addSolver, options) => {
  const points = block([8, 4], 0.1).map(([x, y]) => [x - 0.4, y - 0.5]);
  const { world, particles, run, values } = createMovers(
    points,
    { velocity: points.map(() => [2, 0]) },
    { density: 'f32' },
  );
  const tank = addCollider(world, addEntity(world), options);
  addMotion(world, tank, { velocity: [2, 0, 0] });
  setPose(world, tank, { velocity: [2, 0] });
  addSolver(world, { particles, grid: addWideGrid(world) });
  await run(15);
  for (const delta of [0.25, 1 / 60, 1 / 60]) {
    setDelta(world, delta);
    await run();
    expect(Math.max(...values('velocity').map((velocity) => gap(velocity, [2, 0])))).toBeLessThan(0.3);
  }
  expectClose(mean(values('position').map(([x]) => x)), 2 * (0.5 + 2 / 60), 0.02);
});

test('a long frame does not throw up what lies on the floor', async () => {
  const { world, particles, run, values } = createMovers([[0, 0]]);
  addCollider(world, addEntity(world), { shape: 'plane' });
  addMotionStage(world, { particles, gravity: [0, -9.81] });
  addColliderStage(world, { particles, bounce: 0.9 });
  await run(60);
  const before = [values('position'), values('velocity')];
  setDelta(world, 0.25);
  await run();
  expectClose([values('position'), values('velocity')], before, 0.01);
});

test.each([2, 3])(
  'a sphere that appears in water moves it aside no faster than it could fall, in %iD',
  async (axes) => {
    const fit = (...values) => values.slice(0, axes);
    const { world, particles, run, values } = createMovers(block(fit(8, 4, 6), 0.1), {}, { density: 'f32' });
    addFluidStage(world, { particles, grid: addTank(world, fit(0.8, 1.2, 0.6), 0.2) });
    await run(10);
    const center = fit(0.41, 0.2, 0.28);
    setPose(world, addCollider(world, addEntity(world), { shape: { sphere: 0.15 } }), { position: center });
    let fastest = 0;
    for (let frame = 0; frame < 25; frame++) {
      await run();
      fastest = Math.max(fastest, ...values('velocity').map(speedOf));
    }
    expect(fastest).toBeLessThan(Math.sqrt(2 * 9.81 * 0.4));
    // A drop may stay wedged between the sphere and the floor, but none within.
    expect(Math.min(...values('position').map((point) => gap(point, center)))).toBeGreaterThan(0.145);
  },
);

test('a pile rides a slow platform, and not one that passes under its floor', async () => {
  const stack = (x, y) => block([1, 3], 0.1).map((point) => [point[0] + x, point[1] + y]);
  const { world, particles, run, values } = createMovers([...stack(-1, 0), ...stack(1, 0.4)]);
  const [platform, shelf] = [
    [8, 0.2],
    [1, 0.2],
  ].map((box) => addCollider(world, addEntity(world), { shape: { box } }));
  setPose(world, platform, { position: [0, -0.1] });
  setPose(world, shelf, { position: [1, 0.3] });
  addMotion(world, platform, { velocity: [0.05, 0, 0] });
  addCollisionStage(world, { particles, grid: addWideGrid(world) });
  await run(30);
  expectClose(values('position'), [...stack(-1 + 0.025, 0), ...stack(1, 0.4)], 0.003);
});

test('water among still colliders of every kind gives the same bits at 30 and 144 frames a second', async () => {
  async function play(rate) {
    const { world, particles, run, values } = createMovers(block([6, 4], 0.1), {}, { density: 'f32' });
    const shapes = [
      { sphere: 0.1 },
      { tiles: { solid: [1], columns: 1, size: 0.2 } },
      { mesh: soupOf(new BoxGeometry(2, 0.1, 1)) },
    ];
    for (const [k, shape] of shapes.entries()) {
      setPose(world, addCollider(world, addEntity(world), { shape }), { position: [0.1 + 0.2 * k, -0.1 - 0.1 * k] });
    }
    const fluid = addFluidStage(world, { particles, grid: addWideGrid(world) });
    setDelta(world, 1 / rate);
    while (fluid.steps < 16) tesseraSystem(world);
    await run(0);
    return values('position');
  }
  const places = await play(30);
  expect(await play(144)).toEqual(places);
  expectClose(Math.min(...places.map(([, y]) => y)), -0.2, 0.02);
});

test('a stage can run only when time has been dropped, and is told how much', async () => {
  const { world, particles, run, values } = createMovers([[0, 0]]);
  const group = addStageGroup(world, { name: 'steps', fixedStep: 0.1, substeps: 2, maxSteps: 2 });
  const wgsl = 'me.position += vec2f(1, time.dropped);';
  addStage(world, {
    name: 'catch up',
    particles,
    group,
    when: ({ dropped }) => dropped > 0,
    writes: ['position'],
    wgsl,
  });
  for (const delta of [0.2, 0.5, 0.1]) {
    setDelta(world, delta);
    await run();
  }
  expectClose(values('position'), [1, 0.3]);
});
