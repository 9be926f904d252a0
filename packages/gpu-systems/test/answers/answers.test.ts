import { addEntity, removeEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  createPool,
  findInBox,
  findInSphere,
  findNearest,
  findTotals,
  removeParticles,
  settle,
  spawnParticles,
  takeEvents,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

const ascending = (ids) => ids.toSorted((a, b) => a - b);

function createScene(points = randomPoints(1, 500, 10), space = {}) {
  const world = createGpuWorld();
  const cloud = createCloud(world, points);
  const where = { particles: cloud.particles, grid: addGrid(world, addEntity(world), { cellSize: 1, ...space }) };
  const offsets = (center) => cloud.points.map((point) => point.map((value, axis) => value - center[axis]));
  return { world, cloud, where, offsets };
}

describe('questions from the CPU', () => {
  test.each([[{}], [{ size: [10, 10, 10] }]])(
    'a thousand in one frame get the answers of brute force, in a grid of %j',
    async (space) => {
      const { world, cloud, where, offsets } = createScene(undefined, space);
      const asked = randomPoints(2, 334, 14).map((center) => ({
        center,
        sphere: findInSphere(world, { ...where, center, radius: 2.5 }),
        // A quarter turn about z takes x to y.
        box: findInBox(world, { ...where, center, size: [6, 2, 3], rotation: [0, 0, 1, 1] }),
        nearest: findNearest(world, { ...where, center }),
      }));
      expect([asked[0].sphere.ready, asked[0].nearest.ready, asked[0].sphere.value]).toEqual([false, false, undefined]);
      await runFrames(world);
      for (const { center, sphere, box, nearest } of asked) {
        const all = offsets(center);
        const distances = all.map((offset) => Math.hypot(...offset));
        expect(ascending(sphere.value)).toEqual(cloud.ids.filter((_, k) => distances[k] < 2.5));
        expect(ascending(box.value)).toEqual(
          cloud.ids.filter((_, k) => all[k].every((value, axis) => Math.abs(value) <= [1, 3, 1.5][axis])),
        );
        expect(nearest.value).toBe(cloud.ids[distances.indexOf(Math.min(...distances))]);
      }
    },
  );

  test('the nearest is found however far it is, and is null beyond a radius or in an empty set', async () => {
    const { world, cloud, where } = createScene([[3, 4]], { flat: true });
    const empty = createCloud(world, []).particles;
    const answers = [{}, { radius: 100 }, { particles: empty }].map((options) =>
      findNearest(world, { ...where, center: [1e6, 0], ...options }),
    );
    await runFrames(world);
    expect(answers.map(({ value }) => value)).toEqual([cloud.ids[0], null, null]);
  });

  test("see this frame's positions, and leave out an id that is removed or recycled meanwhile", async () => {
    const { world, cloud, where } = createScene([
      [0, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]);
    addStage(world, { name: 'move', particles: cloud.particles, writes: ['position'], wgsl: 'me.position.x += 50;' });
    const answer = findInSphere(world, { ...where, center: [50, 0, 0], radius: 2 });
    tesseraSystem(world);
    removeEntity(world, cloud.ids[0]);
    expect(cloud.add([50, 0, 0])).toBe(cloud.ids[0]);
    await settle(world);
    expect(ascending(answer.value)).toEqual(cloud.ids.slice(1));
    removeEntity(world, cloud.ids[1]);
    expect(answer.value).toEqual([cloud.ids[2]]);
  });

  test('about a set that is removed are answered with nobody', () => {
    const { world, where } = createScene();
    const answers = [
      findInSphere(world, { ...where, center: [0, 0, 0], radius: 1 }),
      findTotals(world, where.particles, 'position'),
    ];
    removeParticles(world, where.particles);
    expect([answers[0].value, answers[1].value.count]).toEqual([[], 0]);
  });
});

describe('events', () => {
  function addHits(world, { particles, grid }, capacity) {
    const events = { hit: { other: particles, values: { frame: 'u32', at: 'vec2f' }, capacity } };
    const wgsl = 'for (other in neighbors) { emitHit(other.entity, time.frame, other.position.xy); }';
    return addStage(world, { name: 'collide', particles, grid, neighbors: { radius: 1 }, events, wgsl });
  }
  const PAIRS = [
    [0, 0, 0],
    [0.5, 0, 0],
    [9, 0, 0],
    [9, 0.5, 0],
  ];

  test('arrive once each with both entities, however far the frames outrun the GPU', async () => {
    const { world, cloud, where } = createScene(PAIRS);
    const stage = addHits(world, where, 100);
    await runFrames(world, 10);
    const { events, lost } = takeEvents(world, stage, 'hit');
    const ofFirst = events.filter(({ entity }) => entity === cloud.ids[0]);
    expect([events.length, lost]).toEqual([40, 0]);
    expect(ofFirst).toEqual(
      Array.from({ length: 10 }, (_, frame) => ({ entity: cloud.ids[0], other: cloud.ids[1], frame, at: [0.5, 0] })),
    );
    expect(takeEvents(world, stage, 'hit').events).toEqual([]);
    expect(() => takeEvents(world, stage, 'hits')).toThrow(/no event "hits".*"hit"/);
  });

  test('beyond the capacity are counted as lost', async () => {
    const { world, where } = createScene(PAIRS);
    const stage = addHits(world, where, 3);
    await runFrames(world);
    const { events, lost } = takeEvents(world, stage, 'hit');
    expect([events.length, lost]).toEqual([3, 1]);
  });

  test('of an entity that is recycled meanwhile are left out, and those of its successor are not', async () => {
    const { world, cloud, where } = createScene(PAIRS);
    const stage = addHits(world, where, 100);
    for (let frame = 0; frame < 5; frame++) tesseraSystem(world);
    removeEntity(world, cloud.ids[0]);
    cloud.add([0, 0, 0]);
    await runFrames(world);
    const involved = takeEvents(world, stage, 'hit').events.filter(({ entity, other }) =>
      [entity, other].includes(cloud.ids[0]),
    );
    expect(involved.map(({ frame }) => frame)).toEqual([5, 5]);
  });
});

test('totals are those of the living, and exact for integers', async () => {
  const world = createGpuWorld();
  const count = 40_000;
  const pool = createPool(world, { capacity: 70_000, attributes: { big: 'u32', signed: 'vec2i', place: 'vec3f' } });
  const none = findTotals(world, pool, 'big');
  await runFrames(world);
  expect(none.value).toEqual({ count: 0, sum: [0], min: [Infinity], max: [-Infinity] });

  const rows = randomPoints(1, count, 2).map((place, k) => ({
    big: [2 ** 32 - 1 - k],
    signed: [-k * 50_000, k - 7],
    place,
  }));
  spawnParticles(
    world,
    pool,
    Object.fromEntries(['big', 'signed', 'place'].map((name) => [name, rows.flatMap((row) => row[name])])),
  );
  addStage(world, { name: 'thin', particles: pool, wgsl: 'if (me.index % 10 == 0) { kill(); }' });
  const answers = Object.keys(rows[0]).map((name) => [name, findTotals(world, pool, name)]);
  await runFrames(world);
  const living = rows.filter((_, k) => k % 10 !== 0);
  for (const [name, { value }] of answers) {
    const fields = rows[0][name].map((_, field) => living.map((row) => row[name][field]));
    const sums = fields.map((values) => values.reduce((a, b) => a + b));
    expect(value).toEqual({
      count: living.length,
      sum: name === 'place' ? sums.map((sum) => expect.closeTo(sum, 3)) : sums,
      min: fields.map((values) => Math.min(...values)),
      max: fields.map((values) => Math.max(...values)),
    });
  }
});
