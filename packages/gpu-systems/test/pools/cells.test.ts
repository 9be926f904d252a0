import { addEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  attachDevice,
  createCells,
  findTotals,
  setGrid,
  setPose,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { expectClose } from '../ready-made/support.ts';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';
import { newDevice } from '../support/watched.ts';

function watchCells(options, position = 'vec3f') {
  const world = createGpuWorld();
  const grid = addGrid(world, addEntity(world), options);
  const particles = createCells(world, grid, { attributes: { position, age: 'u32' } });
  const events = { here: { values: { index: 'i32', position, age: 'u32' } } };
  const wgsl = 'me.age++; emitHere(me.index, me.position, me.age);';
  const stage = addStage(world, { name: 'tell', particles, events, writes: ['age'], wgsl });
  const look = async () => {
    await runFrames(world);
    return takeEvents(world, stage, 'here').events.toSorted((a, b) => a.index - b.index);
  };
  return { world, grid, particles, look };
}

test("cells lie at the centres of a grid's, along x, then y, then z, and follow it", async () => {
  const { world, grid, look } = watchCells({ size: [3, 4, 4], cellSize: 2, pivot: [0, 0, 0] });
  const centers = [1, 3].flatMap((z) => [1, 3].flatMap((y) => [1, 2.5].map((x) => [x, y, z])));
  expectClose(
    (await look()).map(({ position }) => position),
    centers,
  );
  setPose(world, grid, { position: [10, 0, 0], rotation: [0, 1, 0, 1] });
  const turned = await look();
  expectClose(
    turned.map(({ position }) => position),
    centers.map(([x, y, z]) => [10 + z, y, -x]),
  );
  expect(turned.map(({ index, age }) => [index, age])).toEqual(centers.map((_, k) => [k, 2]));
});

test('they start afresh when the grid has other cells, and on a new device', async () => {
  const { world, grid, look } = watchCells({ size: [2, 2], cells: [2, 1] }, 'vec2f');
  expect((await look()).map(({ position }) => position)).toEqual([
    [-0.5, 0],
    [0.5, 0],
  ]);
  const ages = async () => (await look()).map(({ age }) => age);
  setGrid(world, grid, { size: [4, 4] });
  expect(await ages()).toEqual([2, 2]);
  setGrid(world, grid, { cells: [1, 3] });
  expect([await ages(), await ages()]).toEqual([
    [1, 1, 1],
    [2, 2, 2],
  ]);
  attachDevice(world, await newDevice());
  expect(await ages()).toEqual([1, 1, 1]);
});

test('they are refused for an endless grid, and cannot be born, killed or moved', () => {
  const { world, particles } = watchCells({ size: [2, 2], cellSize: 1 });
  const endless = addGrid(world, addEntity(world), { cellSize: 1 });
  expect(() => createCells(world, endless, { attributes: {} })).toThrow(/is endless. Give it a size/);
  expect(() => spawnParticles(world, particles, { age: [1] })).toThrow(/a grid's cells/);
  expect(() => addStage(world, { name: 'bad', particles, wgsl: 'kill();' })).toThrow(/Use a pool/);
  expect(() => addStage(world, { name: 'bad', particles, writes: ['position'], wgsl: '' })).toThrow(
    /their grid places/,
  );
});

test('a stage on cells paints what they see into a storage texture', async () => {
  const world = createGpuWorld();
  const scouts = createCloud(world, [
    [0.5, 0.5],
    [3.4, 1.5],
    [3.6, 1.5],
  ]);
  const grid = addGrid(world, addEntity(world), { size: [4, 2], cellSize: 1, pivot: [0, 0] });
  const particles = createCells(world, grid, { attributes: { seen: 'f32' } });
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [4, 2], format: 'r32float', mipLevelCount: 2, usage });
  const options = { name: 'see', particles, grid, neighbors: { of: scouts.particles, radius: 0.5 }, writes: ['seen'] };
  const wgsl =
    'for (other in neighbors) { me.seen += 1.0; } textureStore(fog, cellOf(me.position).xy, vec4f(me.seen));';
  const paint = (type) => addStage(world, { ...options, inputs: { fog: { resource: texture, type } }, wgsl });
  expect(() => paint('texture_storage_2d<rgba8unorm, write>')).toThrow(/of r32float, and its type says rgba8unorm/);
  expect(() => paint('texture_external')).toThrow(/Give a WGSL type/);
  paint('texture_storage_2d<r32float, write>');
  const totals = findTotals(world, particles, 'seen');
  await runFrames(world, 2);

  const copy = device.createBuffer({ size: 512, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow: 256 }, [4, 2]);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  const pixels = new Float32Array(copy.getMappedRange());
  expect([[...pixels.slice(0, 4), ...pixels.slice(64, 68)], totals.value.count]).toEqual([[2, 0, 0, 0, 0, 0, 0, 4], 8]);
});
