import { addEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  createPool,
  findTotals,
  getPoolStats,
  removeParticles,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

test('a spark bursts into sparks of its own pool, each with an id of its own, and a full pool counts the rest', async () => {
  const world = createGpuWorld();
  const sparks = createPool(world, { capacity: 20, attributes: { generation: 'u32' } });
  spawnParticles(world, sparks, { generation: [0] });
  const wgsl = 'for (var k = 0; k < 3; k++) { spawnSparks(SparksNewborn(me.generation + 1u)); } kill();';
  addStage(world, { name: 'burst', particles: sparks, spawns: { sparks }, wgsl });
  const tell = addStage(world, {
    name: 'tell',
    particles: sparks,
    events: { here: { values: { generation: 'u32' } } },
    wgsl: 'emitHere(me.generation);',
  });
  const seen = [];
  for (let frame = 0; frame < 3; frame++) {
    await runFrames(world);
    const { events } = takeEvents(world, tell, 'here');
    seen.push([
      new Set(events.map(({ entity }) => entity)).size,
      ...new Set(events.map(({ generation }) => generation)),
    ]);
  }
  // The nine parents hold their slots until the stage ends.
  expect([seen, getPoolStats(world, sparks)]).toEqual([
    [
      [3, 1],
      [9, 2],
      [11, 3],
    ],
    { alive: 11, refused: 16 },
  ]);
});

test('a set gives birth into two pools, with more attributes than bindings, which a search finds in the same frame', async () => {
  const world = createGpuWorld();
  const cloud = createCloud(
    world,
    [
      [0, 0, 0],
      [5, 0, 0],
    ],
    { near: 'f32' },
  );
  const many = Object.fromEntries(Array.from({ length: 9 }, (_, k) => [`value${k}`, 'f32']));
  const smoke = createPool(world, { capacity: 300, attributes: { position: 'vec3f', target: 'f32', ...many } });
  const ash = createPool(world, { capacity: 1, attributes: { heat: 'f32' } });
  addStage(world, {
    name: 'burn',
    particles: cloud.particles,
    spawns: { smoke, ash },
    wgsl: `var puff = SmokeNewborn(); puff.position = me.position; puff.target = me.position.x + 1.0; puff.value8 = 100.0;
      spawnSmoke(puff); spawnAsh(AshNewborn(7.0));`,
  });
  addStage(world, {
    name: 'look',
    particles: cloud.particles,
    grid: addGrid(world, addEntity(world), { cellSize: 1 }),
    neighbors: { of: smoke, radius: 1 },
    writes: ['near'],
    wgsl: 'me.near = 0.0; for (other in neighbors) { me.near += other.target + other.value8 + other.value3; }',
  });
  await runFrames(world);
  const totals = findTotals(world, ash, 'heat');
  await runFrames(world, 2);
  expect([cloud.values('near'), totals.value.sum, getPoolStats(world, ash)]).toEqual([
    [303, 318],
    [7],
    { alive: 1, refused: 5 },
  ]);
  expect(() => removeParticles(world, ash)).toThrow(/stage "burn" still uses/);
  const intoSet = { name: 'bad', particles: ash, spawns: { them: cloud.particles }, wgsl: '' };
  expect(() => addStage(world, intoSet)).toThrow(/whose particles are entities/);
});
