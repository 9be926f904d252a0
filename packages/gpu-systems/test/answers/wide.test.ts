import { addEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  createPool,
  findInBox,
  findInSphere,
  findNearest,
  removeStage,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { trackBuffers } from '../support/buffers.ts';
import { randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';

/** More than a question's own thread goes through. */
const POINTS = randomPoints(1, 12_000, 10);

async function createScene(points, space = {}) {
  const world = createGpuWorld();
  const particles = createPool(world, { capacity: points.length, attributes: { position: 'vec3f' } });
  spawnParticles(world, particles, { position: points.flat() });
  const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true, ...space });
  const events = { id: { values: { index: 'i32' }, capacity: points.length } };
  const stage = addStage(world, { name: 'tell', particles, events, wgsl: 'emitId(me.index);' });
  await runFrames(world);
  const ids = [];
  for (const { entity, index } of takeEvents(world, stage, 'id').events) ids[index] = entity;
  removeStage(world, stage);
  return { world, ids, where: { particles, grid } };
}

const ascending = (ids) => ids.toSorted((a, b) => a - b);

test.each([
  [{}],
  [{ flat: true }],
  [{ size: [10, 10, 8] }],
  [{ size: [10, 10, 10], periodic: [true, false, true] }],
  [{ size: [400, 400, 400] }],
])('questions that reach a whole cloud get the answers of brute force beside small ones, in %j', async (space) => {
  const { world, ids, where } = await createScene(POINTS, space);
  const asked = [[0, 0, 0], [1, -2, 0.5], ...randomPoints(2, 4, 120)].map((center) => ({
    center,
    nearest: findNearest(world, { ...where, center }),
    within: findNearest(world, { ...where, center, radius: 40 }),
    spheres: [0.7, 5.5].map((radius) => [radius, findInSphere(world, { ...where, center, radius })]),
    box: findInBox(world, { ...where, center, size: [9, 200, 3] }),
  }));
  await runFrames(world, 1);
  const wrap = (offset, axis) => (space.periodic?.[axis] ? offset - 10 * Math.round(offset / 10) : offset);
  const isStored = (k) => Math.abs(POINTS[k][2]) <= (space.size?.[2] ?? Infinity) / 2;
  const idsOf = (isHeld) => POINTS.flatMap((_, k) => (isStored(k) && isHeld(k) ? [ids[k]] : []));
  for (const { center, nearest, within, spheres, box } of asked) {
    const offsets = POINTS.map((point) => point.map((value, axis) => wrap(value - center[axis], axis)));
    const distances = offsets.map((offset, k) => (isStored(k) ? Math.hypot(...offset) : Infinity));
    const least = Math.min(...distances);
    expect(nearest.value).toBe(ids[distances.indexOf(least)]);
    expect(within.value).toBe(least < 40 ? nearest.value : null);
    for (const [radius, { value }] of spheres) expect(ascending(value)).toEqual(idsOf((k) => distances[k] < radius));
    const isInBox = (k) => offsets[k].every((value, axis) => Math.abs(value) <= [4.5, 100, 1.5][axis]);
    expect(ascending(box.value)).toEqual(idsOf(isInBox));
  }
});

test('of a crowd that is equally near, the nearest is the lowest id', async () => {
  const { world, ids, where } = await createScene(POINTS.map((_, k) => (k < 77 ? [-9, 0, 0] : [1, 1, 1])));
  const answers = [1, 500].map((x) => findNearest(world, { ...where, center: [x, 1, 1] }));
  await runFrames(world);
  expect(answers.map(({ value }) => value)).toEqual(Array(2).fill(Math.min(...ids.slice(77))));
});

test('the memory of a burst is kept while bursts go on, and given back 120 frames after the last', async () => {
  const { bytes, stop } = trackBuffers(device);
  const { world, ids, where } = await createScene(POINTS);
  const center = POINTS[40];
  const askLittle = async (frames) => {
    const answer = findInSphere(world, { ...where, center, radius: 1e-3 });
    await runFrames(world, frames);
    expect(answer.value).toEqual([ids[40]]);
    return bytes();
  };
  const burst = async () => {
    const answers = [1, 2, 3, 4].map(() => findInSphere(world, { ...where, center, radius: 99 }));
    await runFrames(world);
    expect(answers.map(({ value }) => value.length)).toEqual(Array(4).fill(POINTS.length));
    return bytes();
  };
  await askLittle(10);
  const before = await askLittle(1);
  const peak = await burst();
  expect(peak).toBeGreaterThan(before + 1e6);
  expect(await askLittle(80)).toBe(peak);
  await burst();
  expect(await askLittle(80)).toBe(peak);
  await askLittle(40);
  expect(await askLittle(1)).toBe(before);
  await burst();
  stop();
});
