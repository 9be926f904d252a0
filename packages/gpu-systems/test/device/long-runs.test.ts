import { queryObjects } from 'node:v8';
import { addEntity, removeEntity } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addMosaic,
  addSocket,
  addStage,
  createAttribute,
  createParticles,
  createPool,
  pushAttributes,
  removeParticles,
  settle,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { trackBuffers } from '../support/buffers.ts';
import { spawn } from '../support/cloud.ts';
import { requestIdleDevice } from '../support/dawn.ts';
import { createGpuWorld } from '../support/device.ts';

/** How the live buffers and the heap grow over `count` rounds, once a third as many have warmed the engine up. */
async function growthOver(count, prepare) {
  const device = await requestIdleDevice();
  const buffers = trackBuffers(device);
  const world = createGpuWorld(undefined, device);
  const round = prepare(world);
  const measureAfter = async (rounds) => {
    for (let k = 0; k < rounds; k++) {
      round();
      if (k % 10 === 0) await settle(world);
    }
    await settle(tesseraSystem(world));
    // Counting collects the garbage, and what that finalises goes in the next turn.
    queryObjects(Object);
    await new Promise((resolve) => setTimeout(resolve, 20));
    return [buffers.count(), queryObjects(Object), process.memoryUsage().heapUsed];
  };
  const [before, after] = [await measureAfter(count / 3), await measureAfter(count)];
  return {
    buffers: after[0] - before[0],
    objects: after[1] - before[1],
    bytesPerRound: (after[2] - before[2]) / count,
  };
}

function addAll(world, Position, Wind) {
  const birds = createParticles(world, {
    simulate: { position: Position },
    mirror: { wind: Wind },
    readBack: ['position'],
  });
  const sparks = createPool(world, { capacity: 64, attributes: { position: 'vec3f' } });
  const grid = addGrid(world, addEntity(world), { size: [4, 4, 4], cellSize: 1, expectLeftOut: true });
  addEmitter(world, grid, { particles: sparks, rate: 2 });
  addStage(world, {
    name: 'look',
    particles: birds,
    grid,
    writes: ['position'],
    wgsl: 'me.position.x = f32(gridStatus());',
  });
  return { birds, sparks, grid };
}

test('buffers and the heap are flat over 1,000 rounds of making and removing', async () => {
  const { buffers, objects } = await growthOver(1000, (world) => {
    const [Position, Wind] = [createAttribute('vec3f', 16), new Float32Array(16)];
    return () => {
      const eid = spawn(world, [Position], [Wind]);
      const { birds, sparks, grid } = addAll(world, Position, Wind);
      addMosaic(world, addSocket(world, eid, { particles: birds }), { radius: 1, block: 8 });
      tesseraSystem(world);
      for (const particles of [birds, sparks]) removeParticles(world, particles);
      for (const each of [grid, eid]) removeEntity(world, each);
    };
  });
  expect(buffers).toBe(0);
  // The heap's bytes would show the engine's compiled code, which is still growing.
  expect(objects).toBeLessThan(100);
});

test('buffers and the heap are flat over 10,000 frames of churn', async () => {
  const { buffers, objects, bytesPerRound } = await growthOver(10_000, (world) => {
    const [Position, Wind] = [createAttribute('vec3f', 128), new Float32Array(128)];
    const join = () => spawn(world, [Position], [Wind]);
    const ids = Array.from({ length: 100 }, join);
    const { birds } = addAll(world, Position, Wind);
    return () => {
      for (const eid of ids.splice(0, 5)) removeEntity(world, eid);
      while (ids.length < 100) ids.push(join());
      pushAttributes(world, birds, ids[0]);
      tesseraSystem(world);
    };
  });
  expect(buffers).toBe(0);
  expect(objects).toBeLessThan(100);
  expect(bytesPerRound).toBeLessThan(50);
});
