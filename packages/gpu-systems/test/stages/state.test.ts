import { addEntity, removeEntity } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addStage,
  addStageGroup,
  createPool,
  emitBurst,
  findTotals,
  removeStage,
  replaceStage,
  spawnParticles,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { trackBuffers } from '../support/buffers.ts';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';
import { collectWarnings } from '../support/watched.ts';
import { createLog } from './log.ts';

const COUNT = { state: { runs: 'u32' }, writes: ['log'], wgsl: 'me.runs++; me.log = me.runs;' };

test("a stage's state lasts from frame to frame and through replaceStage, and is zero on joining", async () => {
  const world = createGpuWorld();
  const { particles, ids, add, log } = createCloud(
    world,
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
    { log: 'u32' },
  );
  const stage = addStage(world, { name: 'count', particles, ...COUNT });
  await runFrames(world, 2);
  removeEntity(world, ids[0]);
  const joiners = Array.from({ length: 300 }, () => add([0, 0, 0]));
  replaceStage(world, stage, { wgsl: 'let runs = &me.runs; *runs += 10u; me.log = me.runs;' });
  await runFrames(world, 2);
  expect([joiners[0], log[ids[1]], ...new Set(joiners.map((eid) => log[eid]))]).toEqual([ids[0], 22, 20]);
});

test.each(['spawnParticles', 'an emitter', 'a stage'])(
  'it is zero for a particle that %s bears in a used slot',
  async (way) => {
    const world = createGpuWorld();
    const particles = createPool(world, { capacity: 1, attributes: { log: 'u32' } });
    addStage(world, { name: 'count', particles, ...COUNT, wgsl: `${COUNT.wgsl} if (me.runs == 3u) { kill(); }` });
    spawnParticles(world, particles, { log: [0] });
    await runFrames(world, 3);
    if (way === 'spawnParticles') spawnParticles(world, particles, { log: [0] });
    else if (way === 'an emitter') emitBurst(world, addEmitter(world, addEntity(world), { particles }), 1);
    else {
      const parent = createCloud(world, [[0, 0, 0]]).particles;
      addStage(world, {
        name: 'bear',
        particles: parent,
        spawns: { young: particles },
        wgsl: 'spawnYoung(YoungNewborn());',
      });
      await runFrames(world);
    }
    const answer = findTotals(world, particles, 'log');
    await runFrames(world);
    expect(answer.value).toMatchObject({ count: 1, sum: [1] });
  },
);

test("two stages' states of one name are apart, and a group's is shared, also with neighbours", async () => {
  const world = createGpuWorld();
  const { particles, values } = createCloud(
    world,
    [
      [1, 0, 0],
      [1.5, 0, 0],
    ],
    { log: 'u32', seen: 'f32' },
  );
  for (const name of ['first', 'second']) addStage(world, { name, particles, ...COUNT });
  const group = addStageGroup(world, { name: 'both', state: { sum: 'f32' } });
  addStage(world, { name: 'keep', particles, group, writes: ['sum'], wgsl: 'me.sum += me.position.x;' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const wgsl = 'for (other in neighbors) { me.seen = other.sum * 10.0 + me.sum; }';
  addStage(world, { name: 'look', particles, group, grid, neighbors: { radius: 1 }, writes: ['seen'], wgsl });
  await runFrames(world, 2);
  expect([values('log'), values('seen')]).toEqual([
    [2, 2],
    [32, 23],
  ]);
  expect(() => addStage(world, { name: 'twin', particles, state: { log: 'f32' }, wgsl: '' })).toThrow(
    /state "log" is an attribute/,
  );
});

test('it goes with its stage', async () => {
  const world = createGpuWorld();
  const { particles } = createCloud(world, [[0, 0, 0]], { log: 'u32' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const buffers = trackBuffers(device);
  const counts = [];
  for (let round = 0; round < 3; round++) {
    const wgsl = 'for (other in neighbors) { me.runs += other.runs; }';
    const stage = addStage(world, { name: 'count', particles, grid, neighbors: { radius: 1 }, ...COUNT, wgsl });
    await runFrames(world);
    removeStage(world, stage);
    counts.push(buffers.count());
  }
  buffers.stop();
  expect(counts).toEqual(Array(3).fill(counts[0]));
});

test('an assignment to an attribute that is not in `writes` warns once, names the line, and still serves as scratch', async () => {
  const { world, add, valueAfterFrame } = createLog();
  const warnings = await collectWarnings(async () => {
    const wgsl =
      'let same = me.position.x == 0.0 && me.position.y >= 0.0;\nme.position[1] += 4.0;\nme.position.x = 3.0;\nme.log = u32(length(me.position));';
    replaceStage(world, add(wgsl), { seed: 5 });
    add('me.own = 1.0; var copy = me; copy.position.x = 1.0;', { state: { own: 'f32' } });
    expect(await valueAfterFrame()).toBe(5);
  });
  expect(warnings).toEqual([
    expect.stringMatching(
      /^Stage "test", line 2 of `wgsl`: "position" is not in `writes`.*\n +me.position\[1\] \+= 4.0;$/,
    ),
  ]);
});
