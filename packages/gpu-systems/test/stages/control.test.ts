import { addEntity, removeEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  addStageGroup,
  getStageTime,
  moveStage,
  onError,
  removeParticles,
  removeStage,
  replaceStage,
  setDelta,
  settle,
  tesseraSystem,
  timeStages,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { requestAdapter } from '../support/dawn.ts';
import { createGpuWorld, device } from '../support/device.ts';

/** One particle whose `log` takes a digit from each stage that runs. */
function createLog(types = {}, world = createGpuWorld()) {
  const cloud = createCloud(world, [[0, 0, 0]], { log: 'u32', ...types });
  const errors = [];
  onError(world, (error) => errors.push(error.message));
  const add = (wgsl, options = {}) =>
    addStage(world, {
      name: 'test',
      particles: cloud.particles,
      writes: ['log', ...Object.keys(types)],
      wgsl,
      ...options,
    });
  const digit = (value, options) => add(`me.log = me.log * 10u + ${value}u;`, options);
  const reset = add('me.log = 0u;');
  const valueAfterFrame = async (name = 'log') => {
    await runFrames(world).catch(() => {});
    return cloud.values(name)[0];
  };
  return { world, cloud, errors, add, digit, reset, valueAfterFrame };
}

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
    [{ functions: 'const time = 1;' }, /line 1 of `functions`.*redeclaration/],
    [{ wgsl: '\r\n\r\nme.log = 1u' }, /line 3 of `wgsl`: expected ';'/],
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

test('random numbers are even, differ by particle, call and frame, and repeat for a seed', async () => {
  const draw = async (seed) => {
    const world = createGpuWorld();
    const cloud = createCloud(world, randomPoints(1, 2000, 1), { drawn: 'vec4f' });
    const wgsl = 'me.drawn = vec4f(random(), random3().z, me.drawn.x, length(randomDirection()));';
    addStage(world, { name: 'draw', particles: cloud.particles, writes: ['drawn'], seed, wgsl });
    await runFrames(world, 2);
    expect(cloud.values('drawn').filter((drawn) => Math.abs(drawn[3] - 1) > 1e-3)).toEqual([]);
    return cloud.values('drawn').flatMap((drawn) => drawn.slice(0, 3));
  };
  const [first, again, other] = [await draw(1), await draw(1), await draw(2)];
  expect(again).toEqual(first);
  expect(new Set([...first, ...other]).size).toBeGreaterThan(11_980);
  const tenths = Array.from(
    { length: 10 },
    (_, tenth) => first.filter((value) => Math.floor(value * 10) === tenth).length,
  );
  expect(tenths.filter((count) => Math.abs(count - 600) > 90)).toEqual([]);
});

test("a stage reads the game's own buffers and textures, and one that is unfit stops that stage alone", async () => {
  const { errors, add, digit, valueAfterFrame } = createLog({ sampled: 'vec2f' });
  const bufferOf = (value, usage = GPUBufferUsage.STORAGE) => {
    const buffer = device.createBuffer({ size: 4, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, Float32Array.of(value));
    return buffer;
  };
  const texture = device.createTexture({
    size: [2, 1],
    format: 'r8unorm',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  device.queue.writeTexture({ texture }, Uint8Array.of(0, 255), {}, [2, 1]);
  const stage = add(
    'me.sampled = vec2f(heights[0], round(10 * textureSampleLevel(wind, smoothly, vec2f(0.5), 0).r));',
    {
      name: 'blow',
      inputs: {
        heights: { resource: bufferOf(3), type: 'array<f32>' },
        wind: { resource: texture, type: 'texture_2d<f32>' },
        smoothly: { resource: device.createSampler({ magFilter: 'linear' }), type: 'sampler' },
      },
    },
  );
  digit(4);
  expect(await valueAfterFrame('sampled')).toEqual([3, 5]);
  stage.inputs.heights = bufferOf(6);
  expect(await valueAfterFrame('sampled')).toEqual([6, 5]);
  stage.inputs.heights = bufferOf(9, GPUBufferUsage.VERTEX);
  digit(5);
  expect([await valueAfterFrame(), errors]).toEqual([
    45,
    [expect.stringMatching(/Stage "blow" has stopped.*Storage/s)],
  ]);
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
