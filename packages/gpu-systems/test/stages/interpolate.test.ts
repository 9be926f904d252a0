import { populationOf, positionOf } from '@tessera-ecs/core/internal';
import { addEntity } from 'bitecs';
import {
  addCollisionStage,
  addEmitter,
  addGrid,
  addMotionStage,
  addStage,
  addStageGroup,
  createPool,
  pushAll,
  removeStage,
  setDelta,
  setPaused,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { readColumn, strideOf } from '../../src/columns/column-buffer.ts';
import { findDrawn } from '../../src/columns/drawn.ts';
import { gpuOf } from '../../src/device/gpu.ts';
import { createMovers, expectClose } from '../ready-made/support.ts';
import { runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';

/** The x at which a material would draw a slot, after a frame. */
async function drawnAfterFrame(world, particles, slot) {
  await runFrames(world);
  const column = positionOf('', populationOf('', particles));
  const source = findDrawn(gpuOf(world), column)?.drawn ?? readColumn(gpuOf(world), column);
  const copy = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(source, slot * strideOf(column.type) * 4, copy, 0, 4);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return new Float32Array(copy.getMappedRange())[0];
}

/** One particle that goes along x at 1 a second, in steps of a second and frames of a quarter. */
function createWalker(motion = {}) {
  const movers = createMovers([[0, 0, 0]], { velocity: [[1, 0, 0]] });
  const { world, particles, ids } = movers;
  setDelta(world, 0.25);
  const group = addStageGroup(world, { name: 'fixed', fixedStep: 1, interpolate: true });
  addMotionStage(world, { particles, group, ...motion });
  const film = async (frames, slot = ids[0]) => {
    const seen = [];
    while (seen.length < frames) seen.push(await drawnAfterFrame(world, particles, slot));
    return seen;
  };
  return { ...movers, group, film };
}

test.each([
  [144, 3],
  [144, 2],
  [25, 3],
])(
  'at %i frames a second in %iD, what a 60 Hz solver draws moves the same distance in each frame',
  async (rate, axes) => {
    const [zero, ahead] = [
      [0, 0, 0],
      [3, 0, 0],
    ].map((vector) => vector.slice(0, axes));
    const { world, particles, ids } = createMovers([zero], { velocity: [ahead] });
    const grid = addGrid(world, addEntity(world), { cellSize: 1 });
    const group = addCollisionStage(world, { particles, grid, gravity: zero, substeps: 2, interpolate: true });
    setDelta(world, 1 / rate);
    await runFrames(world, 3);
    const places = [];
    for (let frame = 4; frame < 17; frame++) {
      places.push(await drawnAfterFrame(world, particles, ids[0]));
      expect(group.steps + group.alpha).toBeCloseTo((frame * 60) / rate, 5);
    }
    const strides = places.slice(1).map((place, k) => (place - places[k]) / (3 / rate));
    expectClose(strides, Array(12).fill(1), 0.001);
  },
);

test('without it, and once its group is removed, the last step is drawn; a pause holds the picture', async () => {
  const { world, group, film, values } = createWalker();
  expect([await film(6), values('position')]).toEqual([[0, 0, 0, 0, 0.25, 0.5], [[1, 0, 0]]]);
  setPaused(world, true);
  expect(await film(2)).toEqual([0.5, 0.5]);
  removeStage(world, group);
  expect(await film(1)).toEqual([1]);
  expect(() => addStageGroup(world, { name: 'free', interpolate: true })).toThrow(/Give it fixedStep/);
});

test.each([
  ['a push', (walker) => walker.moveTo([[50, 0, 0]])],
  ['pushAll', ({ world, position, ids }) => [Object.assign(position.x, { [ids[0]]: 50 }), pushAll(world)]],
])('%s is not interpolated', async (_, push) => {
  const walker = createWalker();
  await walker.film(5);
  push(walker);
  expect(await walker.film(4)).toEqual([50, 50, 50, 50.25]);
});

test('a wrap is not interpolated, whether a motion stage or a periodic grid tells of it', async () => {
  const boxed = createWalker({ box: [3, 3, 3], edges: 'wrap' });
  const periodic = createWalker();
  const { world, particles, group } = periodic;
  const grid = addGrid(world, addEntity(world), { size: [3, 3, 3], cellSize: 1, periodic: true });
  addStage(world, {
    name: 'wrap',
    particles,
    grid,
    group,
    writes: ['position'],
    wgsl: 'if (me.position.x > 1.5) { me.position.x -= 3.0; }',
  });
  for (const { film } of [boxed, periodic])
    expect((await film(13)).slice(6)).toEqual([0.75, -1, -1, -1, -1, -1, -0.75]);
});

test('a newborn is drawn where it is born, whatever its slot held', async () => {
  const world = createGpuWorld();
  setDelta(world, 0.25);
  const particles = createPool(world, { capacity: 1, attributes: { position: 'vec3f' } });
  const group = addStageGroup(world, { name: 'fixed', fixedStep: 1, interpolate: true });
  addStage(world, { name: 'walk', particles, group, writes: ['position'], wgsl: 'me.position.x += 1.0;' });
  addStage(world, { name: 'end', particles, wgsl: 'if (time.frame == 4u) { kill(); }' });
  addEmitter(world, addEntity(world), { particles, rate: 4, wgsl: 'me.position.x = 20.0;' });
  await runFrames(world, 5);
  expect(await drawnAfterFrame(world, particles, 0)).toBe(20);
});
