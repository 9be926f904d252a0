import { addStage, addStageGroup, createParticles, removeParticles, replaceStage, setDelta } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

function createProbe() {
  const world = createGpuWorld();
  const { particles, values } = createCloud(world, [[0, 0, 0]], { seen: 'vec4f' });
  const add = (options) => addStage(world, { name: 'probe', particles, writes: ['seen'], ...options });
  return { world, add, frame: () => runFrames(world).then(() => values('seen')[0]) };
}

test('a stage has the parameters of the groups around it, and its own where a name is in both', async () => {
  const { world, add, frame } = createProbe();
  const outer = addStageGroup(world, { name: 'outer', params: { a: 1, c: 9 } });
  const inner = addStageGroup(world, { name: 'inner', group: outer, params: { b: 2 } });
  const stage = add({ group: inner, params: { c: 3 }, wgsl: 'me.seen = vec4f(params.a, params.b, params.c, 0);' });
  expect(await frame()).toEqual([1, 2, 3, 0]);
  outer.params.a = 5;
  replaceStage(world, stage, { params: { c: 4 } });
  expect(await frame()).toEqual([5, 2, 4, 0]);
});

test("a parameter's check refuses a value, and the old one stays", () => {
  const check = (value) => expect(value).toBeLessThan(10);
  const { params } = createProbe().add({ params: { a: { type: 'f32', value: 1, check } }, wgsl: '' });
  expect(() => Object.assign(params, { a: 11 })).toThrow('less than 10');
  expect(params.a).toBe(1);
});

test('beforeFrame is called once before the runs of a frame, and each run knows how much of the frame remains', async () => {
  const { world, add, frame } = createProbe();
  const clocks = [];
  const stage = add({
    group: addStageGroup(world, { name: 'steps', fixedStep: 1, substeps: 2 }),
    params: { shift: 0 },
    beforeFrame(clock) {
      stage.params.shift = 10 * clocks.push(clock);
    },
    wgsl: 'me.seen = vec4f(me.seen.yzw, time.remaining + params.shift);',
  });
  setDelta(world, 2.25);
  expect(await frame()).toEqual([11.75, 11.25, 10.75, 10.25]);
  expect(await frame()).toEqual([22, 21.5, 21, 20.5]);
  expect(clocks).toMatchObject([
    { delta: 2.25, elapsed: 2.25, frame: 0 },
    { delta: 2.25, elapsed: 4.5, frame: 1 },
  ]);
  expect(() => add({ beforeFrame: 3, wgsl: '' })).toThrow('beforeFrame is 3. Give a function.');
});

test('the mirror follows when a set that simulates is swapped for another of the same name and size', async () => {
  const world = createGpuWorld();
  const [Heat, Seen, A, B] = [[], [], {}, {}];
  const ids = [A, B].map((tag) => spawn(world, [Heat, 1], [Seen, 0], [tag]));
  const particles = createParticles(world, { mirror: { heat: Heat }, simulate: { seen: Seen }, readBack: ['seen'] });
  addStage(world, { name: 'look', particles, writes: ['seen'], wgsl: 'me.seen = me.heat;' });
  const own = (tag) => createParticles(world, { name: 'owned', simulate: { heat: Heat }, with: [tag] });
  const first = own(A);
  await runFrames(world);
  removeParticles(world, first);
  own(B);
  await runFrames(world);
  for (const eid of ids) Heat[eid] = 5;
  await runFrames(world);
  expect(ids.map((eid) => Seen[eid])).toEqual([5, 1]);
});
