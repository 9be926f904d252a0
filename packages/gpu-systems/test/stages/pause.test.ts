import { addEntity } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addMotion,
  addStage,
  addStageGroup,
  createPool,
  emitBurst,
  findInSphere,
  getComponents,
  getPoolStats,
  setPaused,
  spawnParticles,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

test('in a pause no stage, emitter or motion runs and the clock stands, while the mirror and questions go on', async () => {
  const world = createGpuWorld();
  const cloud = createCloud(world, [[0, 0, 0]], { clock: 'vec3f' });
  const { particles } = cloud;
  const wgsl = 'me.clock = vec3f(me.clock.x + 1.0, time.elapsed, f32(time.frame));';
  addStage(world, { name: 'tick', particles, writes: ['clock'], wgsl });
  const group = addStageGroup(world, { name: 'fixed', fixedStep: 0.75 });
  const pool = createPool(world, { capacity: 99, attributes: { heat: 'f32' } });
  const emitter = addMotion(world, addEmitter(world, addEntity(world), { particles: pool, rate: 2 }), {
    velocity: [1, 0, 0],
  });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const look = () => [
    cloud.values('clock')[0],
    getPoolStats(world, pool).alive,
    getComponents(world).Pose.position.x[emitter],
    group.steps,
  ];
  await runFrames(world);

  setPaused(world, true);
  emitBurst(world, emitter, 10);
  spawnParticles(world, pool, { heat: [1] });
  const joiner = cloud.add([7, 0, 0]);
  const answer = findInSphere(world, { particles, grid, center: [7, 0, 0], radius: 1 });
  await runFrames(world, 5);
  expect([look(), group.alpha, answer.value]).toEqual([[[1, 1, 0], 3, 1, 1], 1 / 3, [joiner]]);

  setPaused(world, false);
  await runFrames(world);
  expect(look()).toEqual([[2, 2, 1], 15, 2, 2]);
});

test('a world may start paused, and bursts do not pile up meanwhile', async () => {
  const world = createGpuWorld();
  const particles = createPool(world, { capacity: 10, attributes: { heat: 'f32' } });
  const emitter = addEmitter(world, addEntity(world), { particles });
  setPaused(world, true);
  for (let frame = 0; frame < 50; frame++) {
    emitBurst(world, emitter, 2);
    await runFrames(world);
  }
  setPaused(world, false);
  await runFrames(world);
  expect(getPoolStats(world, particles)).toEqual({ alive: 10, refused: 90 });
});
