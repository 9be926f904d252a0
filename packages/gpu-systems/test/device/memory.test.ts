import { addEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  createAttribute,
  createCells,
  createParticles,
  createPool,
  disposeWorld,
  findTotals,
  onError,
  setGrid,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { largestGap, noise } from '../mosaic/pictures.ts';
import { createStudio } from '../mosaic/studio.ts';
import { trackBuffers } from '../support/buffers.ts';
import { createCloud, spawn } from '../support/cloud.ts';
import { limitMemory } from '../support/memory.ts';
import { createWatchedWorld, newDevice } from '../support/watched.ts';

/** Enough for a buffer to be asked for again, and for the answer to come. */
const RETRY_FRAMES = 63;

async function createStarved(label, bytes = 1 << 20) {
  const device = await newDevice();
  const { world, errors } = createWatchedWorld(device);
  const run = async (frames = 1) => {
    for (let k = 0; k < frames; k++) await settle(tesseraSystem(world)).catch(() => {});
  };
  const totals = async (particles, name) => {
    const answer = findTotals(world, particles, name);
    await run();
    return answer.value;
  };
  const shortages = () => errors.filter((message) => /no memory left/.test(message)).length;
  return { device, world, run, totals, shortages, lift: limitMemory(device, bytes, label) };
}

function countNeighbors(world) {
  const cloud = createCloud(
    world,
    [0, 0.5, 3].map((x) => [x, 0, 0]),
    { count: 'u32' },
  );
  const grid = addGrid(world, addEntity(world), { size: [9, 9, 9], cells: [70, 70, 70], periodic: true });
  const wgsl = 'me.count = 10; for (other in neighbors) { me.count++; }';
  const { particles } = cloud;
  addStage(world, { name: 'count', particles, grid, neighbors: { radius: 1 }, writes: ['count'], wgsl });
  return { grid, counts: () => cloud.values('count') };
}

test('a search that had no memory comes back within a few frames of setGrid making it smaller', async () => {
  const { world, run } = await createStarved();
  const { grid, counts } = countNeighbors(world);
  await run(3);
  expect(counts()).toEqual([0, 0, 0]);
  setGrid(world, grid, { cells: [9, 9, 9] });
  await run(3);
  expect(counts()).toEqual([11, 11, 10]);
});

test('it comes back when memory comes free, though nothing has moved, and is told of once', async () => {
  const { world, run, lift, shortages } = await createStarved(/starts/);
  const { counts } = countNeighbors(world);
  await run(RETRY_FRAMES);
  lift();
  await run(RETRY_FRAMES);
  expect([counts(), shortages()]).toEqual([[11, 11, 10], 1]);
});

test.each([
  ['its column', /^attribute "wide"/],
  ['the upload of those who join', /uploads/],
  ['its read-back', /read-back/],
])("a set that had no memory for %s keeps its components' values, and goes on from them", async (_, label) => {
  const { world, run, lift, shortages } = await createStarved(label);
  const Wide = createAttribute('vec4f', 70_002);
  Wide.x.fill(7);
  const particles = createParticles(world, { simulate: { wide: Wide }, readBack: ['wide'] });
  addStage(world, { name: 'add', particles, writes: ['wide'], wgsl: 'me.wide.y = me.wide.x + 1;' });
  for (let k = 0; k < 70_000; k++) spawn(world, [Wide]);
  await run(3);
  expect([Wide.x[70_000], Wide.y[70_000], shortages()]).toEqual([7, 0, 1]);
  lift();
  for (let k = 0; k < RETRY_FRAMES && Wide.y[1] === 0; k++) await run();
  expect([Wide.x[70_000], Wide.y[1], Wide.y[70_000]]).toEqual([7, 8, 8]);
});

test.each([/^attribute "heat"/, /free list/])('a pool that had no memory for %s takes births again', async (label) => {
  const { world, run, totals, lift } = await createStarved(label);
  const pool = createPool(world, { capacity: 300_000, attributes: { heat: 'f32' } });
  await run(2);
  spawnParticles(world, pool, { heat: [0] });
  lift();
  await run(RETRY_FRAMES);
  spawnParticles(world, pool, { heat: [1, 2, 4] });
  expect((await totals(pool, 'heat')).sum).toEqual([7]);
});

test('cells that had no memory are placed once there are fewer, and a try under way is freed with them', async () => {
  const { device, world, run, totals } = await createStarved();
  const buffers = trackBuffers(device);
  const grid = addGrid(world, addEntity(world), { size: [2, 2, 2], cells: [50, 50, 50], pivot: [0, 0, 0] });
  const cells = createCells(world, grid, { attributes: {} });
  await run(2);
  setGrid(world, grid, { cells: [2, 1, 1] });
  await run(3);
  expect(await totals(cells, 'position')).toMatchObject({ count: 2, sum: [2, 2, 2] });
  for (const edge of [50, 45, 45]) {
    setGrid(world, grid, { cells: [edge, edge, edge] });
    await run();
  }
  disposeWorld(world);
  expect(buffers.count()).toBe(0);
});

test("the mosaic's pass draws again once there is memory", async () => {
  const [picture, device] = [noise(64, 48), await newDevice()];
  const [starved, sound] = [createStudio(picture, undefined, undefined, device), createStudio(picture)];
  for (const { add } of [starved, sound]) add([0, 0, -5], { radius: 2, block: 4 });
  onError(starved.world, () => {});
  const lift = limitMemory(device, 0, /mosaics' blocks/);
  device.pushErrorScope('validation');
  await expect(starved.draw()).rejects.toThrow(/no memory left for the mosaics' blocks/);
  lift();
  await device.popErrorScope();
  expect(largestGap(await starved.draw(), await sound.draw())).toBe(0);
});
