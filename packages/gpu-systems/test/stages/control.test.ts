import { addEntity, removeEntity } from 'bitecs';
import {
  addGrid,
  addStageGroup,
  getStageTime,
  moveStage,
  removeParticles,
  removeStage,
  replaceStage,
  setDelta,
  settle,
  tesseraSystem,
  timeStages,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { requestAdapter } from '../support/dawn.ts';
import { createGpuWorld } from '../support/device.ts';
import { createLog } from './log.ts';

test('stages run in order, and can be switched off, moved and removed', async () => {
  const { world, digit, valueAfterFrame } = createLog();
  const [one, two] = [digit(1), digit(2)];
  const three = digit(3, { before: two });
  expect(await valueAfterFrame()).toBe(132);
  three.enabled = false;
  moveStage(world, one, { after: two });
  expect(await valueAfterFrame()).toBe(21);
  three.enabled = true;
  removeStage(world, two);
  expect(await valueAfterFrame()).toBe(31);
  expect(() => removeStage(world, two)).toThrow(/"test", which is not among this world's stages/);
});

test('parameters of every type arrive, also under reserved names, and can be set at any time', async () => {
  const { add, valueAfterFrame } = createLog({ target: 'vec4f' });
  const stage = add(
    'me.target = vec4f(params.self, params.wind.z, f32(params.count), (params.turn * params.wind).y + params.list[1].w + params.big[3].x);',
    {
      params: {
        self: 0.5,
        wind: [1, 2, 3],
        count: { type: 'i32', value: -4 },
        turn: { type: 'mat3x3f', value: [0, 1, 0, 0, 0, 0, 0, 10, 0] },
        list: { type: 'array<vec4f, 2>', value: [0, 0, 0, 0, 0, 0, 0, 100] },
        big: { type: 'mat4x4f', value: Array.from({ length: 16 }, (_, k) => k * 1000) },
      },
    },
  );
  expect(await valueAfterFrame('target')).toEqual([0.5, 3, -4, 12131]);
  Object.assign(stage.params, { self: 2, count: 7 });
  stage.params.wind[2] = 0;
  expect(await valueAfterFrame('target')).toEqual([2, 0, 7, 12101]);
  expect(() => Object.assign(stage.params, { wnd: 1 })).toThrow(/params has no "wnd". The nearest are "wind"/);
  expect(() => Object.assign(stage.params, { wind: [1, Number.NaN, 3] })).toThrow(
    /"wind" is \[1, NaN, 3\]. Give 3 finite numbers/,
  );
  expect(() => Object.assign(stage.params, { count: 1.5 })).toThrow(/a whole number for its i32/);
});

test("`time` is the frame's", async () => {
  const { world, add, valueAfterFrame } = createLog({ clock: 'vec3f' });
  add('me.clock = vec3f(time.delta, time.elapsed, f32(time.frame));');
  expect(await valueAfterFrame('clock')).toEqual([1, 1, 0]);
  setDelta(world, 0.25);
  expect(await valueAfterFrame('clock')).toEqual([0.25, 1.25, 1]);
});

describe('bad WGSL', () => {
  test("is reported with the stage's name and the user's own line, while the rest runs from the first frame", async () => {
    const { world, cloud, errors, add, digit } = createLog();
    const grid = addGrid(world, addEntity(world), { cellSize: 1 });
    digit(1);
    add('let a = 1;\nfor (other in neighbors) {\n  /* two\n lines */ me.log = other.distance;\n}', {
      name: 'steer',
      grid,
      neighbors: { radius: 1 },
    });
    digit(2);
    await expect(runFrames(world, 2)).rejects.toThrow(
      /^Stage "steer" does not compile, at line 4 of `wgsl`: .*f32.*\n +lines \*\/ me.log = other.distance;$/,
    );
    await runFrames(world);
    expect([errors.length, cloud.values('log')]).toEqual([1, [12]]);
  });

  test.each([
    [{ functions: '\nfn f() { nothing(); }' }, /line 2 of `functions`.*nothing/],
    [{ functions: 'const time = 1;' }, /line 1 of `functions`: (redeclaration of 'time'|redefinition of `time`)/],
    [{ wgsl: '\r\n\r\nme.log = 1u' }, /line 3 of `wgsl`: expected (';'|`;`)/],
  ])('in %j is pinned to its line', async (options, message) => {
    const { world, add } = createLog();
    add('', options);
    await expect(settle(world)).rejects.toThrow(message);
  });
});

describe('replacing a stage', () => {
  test('takes effect in the next frame, and keeps the particles and the parameters', async () => {
    const { world, add, reset, valueAfterFrame } = createLog();
    reset.enabled = false;
    const stage = add('me.log += u32(params.step);', { params: { step: 1 } });
    stage.params.step = 3;
    expect(await valueAfterFrame()).toBe(3);
    replaceStage(world, stage, { wgsl: 'me.log *= u32(params.step);' });
    expect([await valueAfterFrame(), await valueAfterFrame()]).toEqual([9, 27]);
  });

  test('with code that does not compile shows the error, and the old code misses no frame', async () => {
    const { world, errors, digit, reset, valueAfterFrame } = createLog();
    reset.enabled = false;
    const stage = digit(1);
    replaceStage(world, stage, { wgsl: 'me.log = oops;' });
    tesseraSystem(world);
    expect([await valueAfterFrame(), await valueAfterFrame()]).toEqual([11, 111]);
    expect(() => replaceStage(world, stage, { wgsl: '{' })).toThrow(/never closed/);
    expect(await valueAfterFrame()).toBe(1111);
    expect(errors).toEqual([expect.stringMatching(/line 1 of `wgsl`.*oops/)]);
  });

  test('mends one that never compiled', async () => {
    const { world, add, valueAfterFrame } = createLog();
    const stage = add('oops');
    await valueAfterFrame();
    replaceStage(world, stage, { wgsl: 'me.log = 8u;' });
    expect(await valueAfterFrame()).toBe(8);
  });
});

describe('a group', () => {
  test('repeats its stages, nests, and goes with them', async () => {
    const { world, add, digit, valueAfterFrame } = createLog();
    const outer = addStageGroup(world, { name: 'outer', repeat: 2 });
    digit(9, { group: outer });
    const inner = addStageGroup(world, { name: 'inner', repeat: 3, group: outer });
    add('me.log = me.log * 10u + time.iteration;', { group: inner });
    expect(await valueAfterFrame()).toBe(90129012);
    inner.repeat = 1;
    expect(await valueAfterFrame()).toBe(9090);
    expect(() => moveStage(world, outer, { group: inner })).toThrow(/itself, or within it/);
    removeStage(world, outer);
    expect(await valueAfterFrame()).toBe(0);
  });

  test('gives each substep its share of the frame', async () => {
    const { world, add, valueAfterFrame } = createLog({ times: 'vec4f', total: 'f32' });
    add('me.times[time.iteration] = time.elapsed; me.total += time.delta;', {
      group: addStageGroup(world, { name: 'fine', substeps: 4 }),
    });
    expect([await valueAfterFrame('times'), await valueAfterFrame('total')]).toEqual([[0.25, 0.5, 0.75, 1], 2]);
  });

  test('with a fixed step gives the same result at any frame rate, and limits its catching up', async () => {
    const results = [];
    for (const rate of [30, 60, 144]) {
      const { world, cloud, add } = createLog({ walk: 'f32' });
      const group = addStageGroup(world, { name: 'physics', fixedStep: 1 / 60, maxSteps: 3 });
      add('me.walk += random() * time.delta + time.elapsed * f32(time.frame);', { group });
      setDelta(world, 1 / rate);
      await runFrames(world, rate / 2);
      const stepsInHalfASecond = group.steps;
      setDelta(world, 5);
      await runFrames(world);
      results.push([stepsInHalfASecond, group.steps, cloud.values('walk')[0]]);
    }
    expect(results).toEqual(Array(3).fill([30, 33, results[0][2]]));
  });
});

test('a game may keep hold of `params` while the stage is replaced', async () => {
  const { world, add, valueAfterFrame } = createLog();
  const stage = add('me.log = u32(params.a);', { params: { a: 1 } });
  const { params } = stage;
  replaceStage(world, stage, { params: { a: 2, b: 3 }, wgsl: 'me.log = u32(params.a * 10 + params.b);' });
  params.a = 5;
  expect([await valueAfterFrame(), { ...params }]).toEqual([53, { a: 5, b: 3 }]);
});

test('replacing `neighbors` keeps the other searches, and the other way round', () => {
  const { world, add } = createLog();
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const stage = add('', { grid, neighbors: { radius: 1 }, searches: { prey: { radius: 2 } } });
  replaceStage(world, stage, { neighbors: { radius: 3 } });
  expect(stage.searches).toEqual({ neighbors: { radius: 3 }, prey: { radius: 2 } });
  replaceStage(world, stage, { searches: { mates: { radius: 4 } } });
  expect([stage.radius, stage.searches]).toEqual([3, { neighbors: { radius: 3 }, mates: { radius: 4 } }]);
});

test("a stage that is added beside one in a group has the group's parameters", async () => {
  const { world, add, digit, valueAfterFrame } = createLog();
  const first = digit(1, { group: addStageGroup(world, { name: 'twice', repeat: 2, params: { next: 7 } }) });
  add('me.log = me.log * 10u + u32(params.next);', { after: first });
  expect(await valueAfterFrame()).toBe(1717);
});

test('a stage whose grid is removed stops and says so, even if the id is a grid again', async () => {
  const { world, errors, digit, valueAfterFrame } = createLog();
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  digit(1, { name: 'steer', grid });
  digit(2);
  removeEntity(world, grid);
  addGrid(world, addEntity(world), { cellSize: 1 });
  expect([await valueAfterFrame(), await valueAfterFrame()]).toEqual([2, 2]);
  expect(errors).toEqual([expect.stringMatching(/Stage "steer" has stopped: its grid has been removed/)]);
});

test('a set cannot be removed while a stage of another reads it', () => {
  const { world, add } = createLog();
  const { particles } = createCloud(world, []);
  const stage = add('', { name: 'spy', reads: { them: particles } });
  expect(() => removeParticles(world, particles)).toThrow(/stage "spy" still uses set "set 2". Remove that first/);
  removeStage(world, stage);
  removeParticles(world, particles);
  expect(() => add('', { reads: { them: particles } })).toThrow(/has been removed/);
});

test('stages are timed where the device has timestamps, and not where it has none', async () => {
  expect(timeStages(createGpuWorld())).toBe(false);
  const world = createGpuWorld(
    undefined,
    await (await requestAdapter()).requestDevice({ requiredFeatures: ['timestamp-query'] }),
  );
  const { digit, valueAfterFrame } = createLog({}, world);
  const group = addStageGroup(world, { name: 'both' });
  const [one, two, off] = [1, 2, 3].map((value) => digit(value, { group }));
  off.enabled = false;
  expect([timeStages(world), await valueAfterFrame()]).toEqual([true, 12]);
  expect([typeof getStageTime(world, one), getStageTime(world, off)]).toEqual(['number', undefined]);
  expect(getStageTime(world, group)).toBe(getStageTime(world, one) + getStageTime(world, two));
  timeStages(world, false);
  expect([await valueAfterFrame(), getStageTime(world, one)]).toEqual([12, undefined]);
});
