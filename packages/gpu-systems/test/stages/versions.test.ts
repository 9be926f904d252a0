import { addEntity, createWorld } from 'bitecs';
import {
  addEmitter,
  addStage,
  addStageGroup,
  createPool,
  findTotals,
  moveStage,
  onError,
  replaceStage,
  setEmitter,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { countCreated, createGpuWorld } from '../support/device.ts';
import { createWatchedWorld } from '../support/watched.ts';
import { createLog } from './log.ts';

const append = (value) => `me.log = me.log * 10u + ${value};`;

test.each([
  ['good, bad', 2, ['2u', 'oops']],
  ['bad, good', 2, ['oops', '2u']],
  ['good, good, bad, bad', 3, ['2u', '3u', 'oops', 'nor']],
  ['bad, bad', 1, ['oops', 'nor']],
])('of the replacements %s in one frame, the last good one runs, once', async (_, expected, values) => {
  const { world, errors, digit, valueAfterFrame } = createLog();
  const stage = digit(1);
  await valueAfterFrame();
  for (const value of values) replaceStage(world, stage, { wgsl: append(value) });
  expect([await valueAfterFrame(), await valueAfterFrame()]).toEqual([expected, expected]);
  expect(errors.length).toBe(values.filter((value) => !value.endsWith('u')).length);
});

test('bad code that was given before the world had a device does not lose the good', async () => {
  const world = createWorld();
  onError(world, () => {});
  const { particles, values } = createCloud(world, [[0, 0, 0]], { log: 'u32' });
  replaceStage(world, addStage(world, { name: 'test', particles, writes: ['log'], wgsl: append('4u') }), {
    wgsl: 'oops();',
  });
  await expect(runFrames(createGpuWorld(world), 2)).rejects.toThrow(/does not compile/);
  expect(values('log')).toEqual([44]);
});

test('an emitter that is given bad code goes on with the good, and misses no birth', async () => {
  const { world, errors } = createWatchedWorld();
  const particles = createPool(world, { capacity: 99, attributes: { heat: 'u32' } });
  const emitter = addEmitter(world, addEntity(world), { particles, rate: 2, wgsl: 'me.heat = 1u;' });
  await runFrames(world);
  for (const wgsl of ['me.heat = 10u;', 'oops();']) setEmitter(world, emitter, { wgsl });
  await runFrames(world, 2).catch(() => {});
  const answer = findTotals(world, particles, 'heat');
  await runFrames(world);
  expect([answer.value.count, answer.value.sum, errors.length]).toEqual([8, [62], 1]);
});

test('emitters with the same code share one pipeline', async () => {
  const world = createGpuWorld();
  const particles = createPool(world, { capacity: 99, attributes: { heat: 'u32' } });
  const add = (seed) => addEmitter(world, addEntity(world), { particles, rate: 1, seed, wgsl: 'me.heat = 1u;' });
  add(0);
  await runFrames(world);
  const created = await countCreated(() => runFrames(world, add(1) && add(2) && 1));
  expect(created.createComputePipeline).toBeUndefined();
});

test('a moved stage, and a moved group, have the parameters of their new place', async () => {
  const { world, add, valueAfterFrame } = createLog();
  const first = addStageGroup(world, { name: 'first', params: { next: 1 } });
  const second = addStageGroup(world, { name: 'second', params: { other: [0, 0], next: 2 } });
  const inner = addStageGroup(world, { name: 'inner', group: first });
  const [stage] = [first, inner].map((group) => add(append('u32(params.next)'), { group }));
  const seen = [await valueAfterFrame()];
  moveStage(world, stage, { group: second });
  seen.push(await valueAfterFrame());
  moveStage(world, inner, { group: second });
  second.params.next = 3;
  expect([...seen, await valueAfterFrame()]).toEqual([11, 12, 33]);
});

test('a move that would take a parameter from a stage that uses it is refused, and changes nothing', async () => {
  const { world, add, digit, valueAfterFrame } = createLog();
  const group = addStageGroup(world, { name: 'outer', params: { next: 4 }, repeat: 2 });
  const [user, other] = [add(append('u32(params.next)'), { group }), digit(1, { group })];
  expect(() => moveStage(world, user, {})).toThrow(
    /line 1 of `wgsl`: "next" is a parameter of the group that it would leave/,
  );
  moveStage(world, other, {});
  expect(await valueAfterFrame()).toBe(441);
});
