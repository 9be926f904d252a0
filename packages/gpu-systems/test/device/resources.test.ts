import { getAllEntities, query, removeEntity, resetWorld } from 'bitecs';
import {
  addSocket,
  createParticles,
  disposeWorld,
  getComponents,
  removeParticles,
  removeStage,
  settle,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { trackBuffers } from '../support/buffers.ts';
import { addEverything } from '../support/busy-world.ts';
import { createCloud, runFrames } from '../support/cloud.ts';
import { countCreated, createGpuWorld, device } from '../support/device.ts';

async function runSettled(world, frame, frames) {
  for (let k = 0; k < frames; k++) {
    frame();
    await settle(world);
  }
}

test('a steady frame creates no buffer, bind group or pipeline, and submits once', async () => {
  const world = createGpuWorld();
  const { frame } = addEverything(world, 3000);
  await runSettled(world, frame, 3);
  let submissions = 0;
  const { queue } = device;
  const { submit } = queue;
  const countedFrame = () => {
    queue.submit = (commands) => {
      submissions++;
      submit.call(queue, commands);
    };
    frame();
    queue.submit = submit;
  };
  const created = await countCreated(() => runSettled(world, countedFrame, 10));
  expect([created, submissions]).toEqual([{}, 10]);
});

test('removing stages, emitters, grids, sets and pools frees their memory', async () => {
  const buffers = trackBuffers(device);
  const world = createGpuWorld();
  const left = [];
  for (const order of [1, -1]) {
    const { birds, sparks, grid, emitter, stages, ids, frame } = addEverything(world, 3000);
    await runSettled(world, frame, 2);
    frame();
    expect(buffers.count()).toBeGreaterThan(50);
    removeStage(world, stages[1]);
    const removals = [
      ...[grid, emitter].map((eid) => () => removeEntity(world, eid)),
      ...[birds, sparks].map((set) => () => removeParticles(world, set)),
    ];
    for (const remove of order > 0 ? removals : removals.toReversed()) remove();
    for (const eid of ids) removeEntity(world, eid);
    await runFrames(world);
    left.push(buffers.count());
  }
  buffers.stop();
  // What stays is the page that carries each frame's uniforms.
  expect(left).toEqual([1, 1]);
});

test('a shared column is freed with the last set, even if that never had a frame', async () => {
  const buffers = trackBuffers(device);
  const world = createGpuWorld();
  const { particles, position } = createCloud(world, [[0, 0, 0]]);
  await runFrames(world);
  const watcher = createParticles(world, { mirror: { position } });
  for (const set of [particles, watcher]) removeParticles(world, set);
  disposeWorld(world);
  buffers.stop();
  expect(buffers.count()).toBe(0);
});

test.each([false, true])(
  'disposeWorld frees everything, and the world can be set up again (after resetWorld: %s)',
  async (resets) => {
    const buffers = trackBuffers(device);
    const world = createGpuWorld();
    for (let round = 0; round < 2; round++) {
      const { birds, ids, frame } = addEverything(world, 50);
      const socket = addSocket(world, ids[20], { particles: birds });
      const { Pose } = getComponents(world);
      await runSettled(world, frame, 1);
      frame();
      if (resets) resetWorld(world);
      disposeWorld(world);
      expect([buffers.count(), query(world, [Pose]).length, getAllEntities(world).includes(socket)]).toEqual([
        0,
        0,
        false,
      ]);
      expect(() => tesseraSystem(world)).toThrow(/no device/);
      for (const eid of getAllEntities(world)) removeEntity(world, eid);
      createGpuWorld(world);
    }
    buffers.stop();
  },
);
