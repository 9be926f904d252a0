import { addComponent, addEntity, createWorld } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addStage,
  attachDevice,
  createParticles,
  createPool,
  findInSphere,
  findTotals,
  getPoolStats,
  onError,
  readBackAll,
  removeParticles,
  requiredLimits,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { poolOf } from '../../src/pools/pool.ts';
import { trackBuffers } from '../support/buffers.ts';
import { createCloud, runFrames, spawn } from '../support/cloud.ts';
import { requestAdapter } from '../support/dawn.ts';
import { createGpuWorld } from '../support/device.ts';
import { limitMemory } from '../support/memory.ts';

const newDevice = async () => (await requestAdapter()).requestDevice();
const nextTurn = () => new Promise((resolve) => setTimeout(resolve));

/** Two particles on a device of their own, whose `count` rises by one for the neighbour in each frame. */
async function createPair() {
  const device = await newDevice();
  const world = createGpuWorld(undefined, device);
  const errors = [];
  onError(world, ({ message }) => errors.push(message));
  const cloud = createCloud(
    world,
    [
      [0, 0, 0],
      [0.5, 0, 0],
    ],
    { count: 'u32' },
  );
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const wgsl = 'for (other in neighbors) { me.count++; }';
  addStage(world, {
    name: 'count',
    particles: cloud.particles,
    grid,
    neighbors: { radius: 1 },
    writes: ['count'],
    wgsl,
  });
  await runFrames(world);
  return { device, world, errors, cloud, grid, count: () => cloud.values('count')[0] };
}

test("a lost device is told once, the loop goes on, and a new device starts from the components' last values", async () => {
  const { device, world, errors, cloud, grid, count } = await createPair();
  const pool = createPool(world, { capacity: 99, attributes: { position: 'vec3f' } });
  addEmitter(world, addEntity(world), { particles: pool, rate: 2 });
  await runFrames(world, 2);
  device.destroy();
  const answer = findInSphere(world, { particles: cloud.particles, grid, center: [0, 0, 0], radius: 0.1 });
  tesseraSystem(world);
  await device.lost;
  for (let frame = 0; frame < 3; frame++) await settle(tesseraSystem(world)).catch(() => {});
  expect([errors, count()]).toEqual([[expect.stringMatching(/device was lost.*attachDevice/)], 3]);

  attachDevice(world, await newDevice());
  await runFrames(world);
  expect([errors.length, count(), answer.value, getPoolStats(world, pool).alive]).toEqual([1, 4, [cloud.ids[0]], 2]);
});

test('while the device is lost, saving fails, and orders and questions do not pile up', async () => {
  const { device, world, cloud } = await createPair();
  const pool = createPool(world, { capacity: 10, attributes: { life: 'f32' } });
  device.destroy();
  await expect(settle(world)).rejects.toThrow(/device was lost/);
  await expect(readBackAll(world)).rejects.toThrow(/^readBackAll: the GPU device was lost/);
  for (let frame = 0; frame < 100; frame++) spawnParticles(tesseraSystem(world), pool, { life: [1, 2] });
  const answers = Array.from({ length: 65_537 }, () => findTotals(world, cloud.particles, 'count'));
  expect(poolOf('', world, pool).orders.turnedAway).toBe(190);

  attachDevice(world, await newDevice());
  await runFrames(world);
  expect(getPoolStats(world, pool)).toEqual({ alive: 10, refused: 190 });
  expect(answers.slice(-2)).toMatchObject([
    { dropped: false, value: { count: 2 } },
    { dropped: true, ready: false },
  ]);
});

test('a pool that is too large for a device attached later is reported once, and the rest runs', async () => {
  const world = createWorld();
  const errors = [];
  onError(world, ({ message }) => errors.push(message));
  createPool(world, { name: 'huge', capacity: 2 ** 24, attributes: { position: 'vec3f' } });
  const { particles, values } = createCloud(createGpuWorld(world), [[0, 0, 0]]);
  addStage(world, { name: 'walk', particles, writes: ['position'], wgsl: 'me.position.x += 1;' });
  await runFrames(world, 3).catch(() => {});
  expect([values('position'), errors]).toEqual([[[3, 0, 0]], [expect.stringMatching(/pool "huge".*requiredLimits/)]]);
});

test('a submission that the GPU refuses lands nothing in the components', async () => {
  const { device, world, errors, count } = await createPair();
  const spoiled = device.createCommandEncoder();
  device.pushErrorScope('validation');
  spoiled.popDebugGroup();
  const invalid = spoiled.finish();
  await device.popErrorScope();
  const { queue } = device;
  const { submit } = queue;
  await runFrames(world, 3);
  queue.submit = (commands) => submit.call(queue, [...commands, invalid]);
  await runFrames(world, 3).catch(() => {});
  expect([count(), errors[0]]).toEqual([4, expect.stringMatching(/failed while running a frame/)]);
});

test('running out of memory reaches onError, and what was already running misses no frame', async () => {
  const { device, world, errors, count } = await createPair();
  limitMemory(device);
  const pool = createPool(world, { name: 'huge', capacity: 600_000, attributes: { position: 'vec3f' } });
  spawnParticles(world, pool, { position: [1, 2, 3] });
  addStage(world, { name: 'fall', particles: pool, writes: ['position'], wgsl: 'me.position.y -= 1;' });
  await expect(runFrames(world, 2)).rejects.toThrow(/no memory left for attribute "position" of pool "huge"/);
  expect(count()).toBe(3);
  await runFrames(world);
  removeParticles(world, pool);
  await runFrames(world);
  expect(errors).toEqual([expect.stringMatching(/no memory left/), expect.stringMatching(/^Stage "fall" has stopped/)]);
  expect(count()).toBe(5);
});

test('a page with no memory to map a buffer is told what needed it, and leaves no error scope open', async () => {
  const device = await newDevice();
  const world = createGpuWorld(undefined, device);
  const Heat = new Float32Array(10_001).fill(1);
  const particles = createParticles(world, { mirror: { heat: Heat } });
  for (let k = 0; k < 10_000; k++) addComponent(world, addEntity(world), Heat);
  const { createBuffer } = device;
  device.createBuffer = (descriptor) => {
    if (descriptor.mappedAtCreation) throw new RangeError('Array buffer allocation failed.');
    return createBuffer.call(device, descriptor);
  };
  expect(() => tesseraSystem(world)).toThrow(/no memory left for the staging of attribute "heat"/);
  await expect(device.popErrorScope()).rejects.toThrow();

  delete device.createBuffer;
  const totals = findTotals(world, particles, 'heat');
  await runFrames(world);
  expect(totals.value).toMatchObject({ count: 10_000, sum: [10_000] });
});

test('a set that has no memory to grow leaves its components with their last values', async () => {
  const { device, world, errors } = await createPair();
  const Wide = Object.fromEntries([...'xyzw'].map((field) => [field, new Float32Array(600_000).fill(7)]));
  const first = spawn(world, [Wide]);
  const particles = createParticles(world, { simulate: { wide: Wide }, readBack: ['wide'] });
  addStage(world, { name: 'add', particles, writes: ['wide'], wgsl: 'me.wide += 1;' });
  await runFrames(world);
  limitMemory(device, 1 << 20);
  for (let k = 0; k < 70_000; k++) addEntity(world);
  spawn(world, [Wide]);
  for (let frame = 0; frame < 3; frame++) await runFrames(world).catch(() => {});
  expect([errors, Wide.x[first]]).toEqual([[expect.stringMatching(/no memory left for attribute "wide"/)], 8]);
});

test('read-backs that are slow or never finish use bounded memory, and land in order', async () => {
  const device = await newDevice();
  const held = [];
  const { createBuffer } = device;
  device.createBuffer = (descriptor) => {
    const buffer = createBuffer.call(device, descriptor);
    const { mapAsync } = buffer;
    buffer.mapAsync = (...range) =>
      new Promise((resolve) => held.push(() => mapAsync.apply(buffer, range).then(resolve)));
    return buffer;
  };
  const buffers = trackBuffers(device);
  const world = createGpuWorld(undefined, device);
  const cloud = createCloud(world, [[0, 0, 0]]);
  addStage(world, { name: 'walk', particles: cloud.particles, writes: ['position'], wgsl: 'me.position.x += 1;' });
  const frame = async () => {
    tesseraSystem(world);
    await nextTurn();
    return cloud.position.x[1];
  };
  await frame();
  const made = buffers.count();
  for (let k = 0; k < 50; k++) await frame();
  expect([buffers.count(), held.length]).toEqual([made, 3]);

  const [first, second, third] = held;
  const seen = [];
  for (const finish of [second, first, third]) {
    await finish();
    await nextTurn();
    seen.push(await frame());
  }
  expect(seen).toEqual([0, 2, 3]);
});

test('a GPU that is far behind gets no more work until it has caught up', async () => {
  const { device, world, count } = await createPair();
  const [{ queue }, { now }, { warn }] = [device, performance, console];
  const { onSubmittedWorkDone } = queue;
  const [waiting, warnings] = [[], []];
  let clock = 0;
  queue.onSubmittedWorkDone = () => new Promise((resolve) => waiting.push(resolve));
  performance.now = () => clock;
  console.warn = (message) => warnings.push(message);
  for (; clock < 20_000; clock += 50) await nextTurn().then(() => tesseraSystem(world));
  Object.assign(queue, { onSubmittedWorkDone });
  Object.assign(performance, { now });
  Object.assign(console, { warn });

  for (const finish of waiting) finish();
  await settle(world);
  const ran = count();
  await runFrames(world);
  expect([ran < 130, count() - ran, warnings]).toEqual([true, 1, [expect.stringMatching(/skips frames/)]]);
});

test('requiredLimits gives a device all that the adapter has', async () => {
  const adapter = await requestAdapter();
  const { limits } = await adapter.requestDevice({ requiredLimits: requiredLimits(adapter) });
  expect(limits.maxStorageBufferBindingSize).toBe(adapter.limits.maxStorageBufferBindingSize);
  expect(limits.maxStorageBuffersPerShaderStage).toBe(adapter.limits.maxStorageBuffersPerShaderStage);
});
