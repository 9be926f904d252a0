import { addEntity, removeEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addCollisionStage,
  addFluidStage,
  addGrid,
  addMotion,
  addMotionStage,
  createPool,
  getComponents,
  getPoolStats,
  setCollider,
  setDelta,
  setPose,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { BoxGeometry, Plane, PlaneGeometry, Quaternion, TetrahedronGeometry, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { addTank, block, createMovers, expectClose, mean, speedOf } from '../ready-made/support.ts';
import { randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { soupOf, trianglesOf, turnAbout } from './support.ts';

const sheet = (cuts = 1) => ({ mesh: soupOf(new PlaneGeometry(8, 8, cuts, cuts).rotateX(-Math.PI / 2)) });

/** Each has its top at y = 0, for x from 0 to 4. */
const FLOORS = {
  'a thin box': [{ box: [8, 1e-6, 8] }, 0],
  'a mesh': [sheet(24), 0],
  'a terrain': [{ heights: { values: Array(41 * 41).fill(0), columns: 41, size: [8, 8] } }, 0],
  tiles: [{ tiles: { solid: Array(40).fill(1), columns: 40, size: 0.125 } }, -0.125],
};

function addFloor(world, name, more = {}) {
  const [shape, y] = FLOORS[name];
  const floor = addCollider(world, addEntity(world), { shape, ...more });
  setPose(world, floor, { position: [0, y, 0] });
  return floor;
}

test('no drop passes a floor of any kind', async () => {
  const points = randomPoints(1, 200, 1).map(([x, y, z]) => [x + 1, 2.6 + y * 5, z]);
  const { world, particles, run, values, moveTo } = createMovers([...points]);
  addMotionStage(world, { particles, gravity: [0, -600, 0] });
  const stage = addColliderStage(world, { particles, bounce: 0, friction: 0 });
  for (const name of Object.keys(FLOORS)) {
    for (const radius of [0, 0.1]) {
      const floor = addFloor(world, name);
      stage.params.radius = radius;
      moveTo(points);
      await run(12);
      expectClose(
        values('position'),
        points.map(([x, , z]) => [x, radius, z]),
        2e-4,
      );
      removeEntity(world, floor);
    }
  }
});

test('a particle that slides keeps its speed over every seam', async () => {
  const points = randomPoints(1, 200, 1).map(([x, , z]) => [x + 1, 0.101, z]);
  for (const name of ['a mesh', 'a terrain', 'tiles']) {
    const { world, particles, run, values } = createMovers(points, { velocity: points.map(() => [3, 0, 1]) });
    addMotionStage(world, { particles, gravity: [0, -10, 0] });
    const stage = addColliderStage(world, { particles, bounce: 0, friction: 0, radius: 0.1 });
    addFloor(world, name);
    await run(15);
    stage.params.radius = 0;
    await run(25);
    expectClose(
      values('velocity'),
      points.map(() => [3, 0, 1]),
      1e-3,
    );
  }
});

test('a wall of no thickness that is the fast one sweeps up what lies still, whatever speed it is said to have', async () => {
  for (const [more, speed] of [
    [{}, 300],
    [{ velocity: [0, 1, 0] }, 1],
  ]) {
    const { world, particles, run, values } = createMovers([[1, 2, 0]]);
    addColliderStage(world, { particles, bounce: 0 });
    const wall = addCollider(world, addEntity(world), { shape: sheet() });
    await run(3);
    setPose(world, wall, { position: [0, 5, 0], ...more });
    await run();
    expectClose([values('position'), values('velocity')], [1, 5, 0, 0, speed, 0], 1e-3);
  }
});

test.each([
  ['a box, bouncing', new BoxGeometry(2, 2, 2, 2, 2, 2), 1],
  ['a spike, pressed into its corners', new TetrahedronGeometry(4).scale(4, 1, 1), 0],
])('no particle at 100 m/s leaves a closed mesh of no thickness that turns: %s', async (_, geometry, bounce) => {
  const velocity = randomPoints(2, 128, 1).map((way) => way.map((value) => (100 * value) / speedOf(way)));
  const { world, particles, run, values } = createMovers(randomPoints(1, 128, 1), { velocity });
  const mesh = soupOf(geometry);
  const cage = addCollider(world, addEntity(world), { shape: { mesh } });
  addMotion(world, cage, { axis: [1, 2, 3], spin: 6 });
  addMotionStage(world, { particles, maxSpeed: 100 });
  addColliderStage(world, { particles, bounce, friction: 0 });
  await run(80);
  const { x, y, z, w } = getComponents(world).Pose.rotation;
  const faces = trianglesOf(mesh, { rotation: [x[cage], y[cage], z[cage], w[cage]] }).map((face) =>
    face.getPlane(new Plane()),
  );
  const isOutside = (point) => faces.some((face) => !(face.distanceToPoint(new Vector3(...point)) * face.constant > 0));
  expect(values('position').filter(isOutside)).toEqual([]);
  expect(mean(values('velocity').map(speedOf))).toBeGreaterThan(bounce ? 80 : 10);
});

test.each([30, 60, 144])(
  'a ball with a bounce of 1 comes back to its height after 6 s, at %i frames a second',
  async (rate) => {
    const { world, particles, run, values } = createMovers([[0, 1]]);
    setDelta(world, 1 / rate);
    addCollider(world, addEntity(world), { shape: 'plane' });
    addMotionStage(world, { particles, gravity: [0, -9.81] });
    addColliderStage(world, { particles, bounce: 1 });
    await run(6 * rate);
    const heights = [];
    while (heights.length < rate) heights.push(await run().then(() => values('position')[0][1]));
    expectClose(Math.max(...heights), 1, 0.005);
  },
);

test("a collider's own bounce and friction take the place of the stage's, until they are taken back", async () => {
  for (const [changes, expected] of [
    [{}, [5 - 0.5 * 4, 2]],
    [{ bounce: null }, [5 - 0.5 * 3, 1]],
    [{ bounce: 0, friction: null }, [5 - 0.2 * 2, 0]],
  ]) {
    const { world, particles, run, values } = createMovers([[1, -0.01]], { velocity: [[5, -2]] });
    setCollider(world, addFloor(world, 'tiles', { bounce: 1, friction: 0.5 }), changes);
    addColliderStage(world, { particles, bounce: 0.5, friction: 0.2 });
    await run();
    expectClose(values('velocity'), expected);
  }
});

test('a hit can send an event, give birth and kill, with its point, normal, speed and entity', async () => {
  const world = createGpuWorld();
  const attributes = { position: 'vec3f', velocity: 'vec3f' };
  const [bullets, sparks] = [0, 1].map(() => createPool(world, { capacity: 4, attributes }));
  spawnParticles(world, bullets, { position: [0, 0.6, 0, 0, 5, 0], velocity: [100, 0, 0, 100, 0, 0] });
  const ball = addCollider(world, addEntity(world), { shape: { sphere: 1 } });
  setPose(world, ball, { position: [10, 0, 0] });
  addMotionStage(world, { particles: bullets });
  const stage = addColliderStage(world, {
    particles: bullets,
    spawns: { sparks },
    events: { struck: { keep: true, values: { point: 'vec3f', normal: 'vec3f', speed: 'f32', collider: 'u32' } } },
    wgsl: `
      emitStruck(hit.point, hit.normal, hit.speed, hit.entity);
      var spark: SparksNewborn;
      spark.position = hit.point;
      spawnSparks(spark);
      kill();`,
  });
  for (let frame = 0; frame < 2; frame++) {
    for (const pool of [bullets, sparks]) getPoolStats(world, pool);
    await runFrames(world);
  }
  const { events } = takeEvents(world, stage, 'struck');
  const found = events.map(({ point, normal, speed, collider }) => [point, normal, speed, collider]);
  expectClose(found, [[9.2, 0.6, 0], [-0.8, 0.6, 0], 80, ball], 5e-3);
  expect([bullets, sparks].map((pool) => getPoolStats(world, pool).alive)).toEqual([1, 1]);
});

test.each([
  ['a mesh', sheet(), [0, 0, 0, 1]],
  ['a plane', 'plane', turnAbout([1, 0, 0], Math.PI)],
])('what sticks under %s rides it against gravity, and falls when it goes', async (_, shape, rotation) => {
  const { world, particles, run, values } = createMovers([[1, -1, 0]], { velocity: [[0, 100, 0]] });
  const ceiling = addCollider(world, addEntity(world), { shape });
  setPose(world, ceiling, { rotation });
  addMotionStage(world, { particles, gravity: [0, -10, 0] });
  addColliderStage(world, { particles, radius: 0.1, wgsl: 'stick();' });
  await run(10);
  const turned = new Quaternion(...turnAbout([0, 1, 0], Math.PI / 2)).multiply(new Quaternion(...rotation));
  setPose(world, ceiling, { position: [0, 3, 0], rotation: turned.toArray() });
  await run(3);
  expectClose([values('position'), values('velocity')], [0, 2.9, -1, 0, 0, 0]);
  removeEntity(world, ceiling);
  setPose(world, addCollider(world, addEntity(world), { shape }), { position: [0, 9, 0], rotation });
  await run(6);
  expectClose(values('velocity'), [0, -1, 0]);
});

test('water in a mesh box stands as high as in a box collider, and none seeps through its corners', async () => {
  const size = [0.5, 1.2, 0.5];
  async function fill(shape) {
    const { world, particles, run, values } = createMovers(block([5, 6, 5], 0.1), {}, { density: 'f32' });
    const grid = addTank(world, size, 0.2);
    if (shape) addCollider(world, grid, { shape });
    addFluidStage(world, { particles, grid });
    await run(30);
    expect(
      values('position').every((point) => point.every((value, axis) => value > 0.04 && value < size[axis] - 0.04)),
    ).toBe(true);
    return [2 * mean(values('position').map(([, y]) => y)), mean(values('density'))];
  }
  const [box, mesh] = [await fill(), await fill({ mesh: soupOf(new BoxGeometry(...size, 3, 4, 3)) })];
  expectClose([mesh[0] / box[0], mesh[1] / box[1]], [1, 1], 0.005);
});

test.each([
  ['spheres', addCollisionStage],
  ['drops', addFluidStage],
])('%s that are thrown into a pit of tiles stay in it, until its floor is dug away', async (_, addSolver) => {
  const points = block([4, 4], 0.11).map(([x, y]) => [x + 0.15, y + 0.5]);
  const { world, particles, run, values } = createMovers(
    points,
    { velocity: points.map(() => [0, -200]) },
    { density: 'f32' },
  );
  const solid = Array.from({ length: 8 * 60 }, (_, k) => Number(k < 8 || k >= 8 * 59 || k % 8 === 0 || k % 8 === 7));
  const pit = addCollider(world, addEntity(world), { shape: { tiles: { solid, columns: 8, size: 0.1 } } });
  addSolver(world, {
    particles,
    grid: addGrid(world, addEntity(world), { size: [2, 12], cellSize: 0.4, expectLeftOut: true }),
    substeps: 4,
  });
  await run(20);
  expect(values('position').filter(([x, y]) => !(x > 0.14 && x < 0.66 && y > 0.14 && y < 5.9))).toEqual([]);
  setCollider(world, pit, { tiles: { solid: Array(8).fill(0) } });
  await run(60);
  expect(values('position').some(([, y]) => y < 0)).toBe(true);
});
