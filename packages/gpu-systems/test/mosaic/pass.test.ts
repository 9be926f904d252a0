import { bindSkeleton } from '@tessera-ecs/core/internal';
import { addEntity, createWorld, removeComponent, removeEntity } from 'bitecs';
import {
  addMosaic,
  addSocket,
  attachDevice,
  createMosaicPass,
  getComponents,
  onError,
  setMosaic,
  setPose,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { trackBuffers } from '../support/buffers.ts';
import { requestAdapter } from '../support/dawn.ts';
import { countCreated, device } from '../support/device.ts';
import { largestGap, noise, pixelate } from './pictures.ts';
import { cameraFor, createStudio, ROUNDING, seenThrough } from './studio.ts';
import { createSource, createTarget, readTexture } from './textures.ts';

const picture = noise(64, 48);
const TABLE = [
  { distance: 0, size: 4 },
  { distance: 20, size: 16 },
];

/** The sphere at `centre` is covered in blocks of 4, and the far side of the frame is clear. */
function expectCoveredAt(drawn, centre: number[], source = picture): void {
  const inside = seenThrough(source, { start: centre, radius: 1 });
  expect(largestGap(source, pixelate(source, 4), inside)).toBeGreaterThan(50);
  expect(largestGap(drawn, pixelate(source, 4), inside)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, source, (x) => x < source.width / 2 === centre[0] > 0)).toBe(0);
}

test.each([
  ['a socket', false],
  ['a socket on a socket', true],
])('%s is read when the mosaic is drawn, with no system in between', async (_, riding) => {
  const { world, draw } = createStudio(picture);
  const Position = { x: [0, 0], y: [0, 0], z: [0, -5] };
  const socket = addSocket(world, addEntity(world), { position: Position });
  addMosaic(world, riding ? addSocket(world, socket, getComponents(world).Pose) : socket, { radius: 1, block: 4 });
  for (const x of [3, -3]) {
    Position.x[1] = x;
    expectCoveredAt(await draw(), [x, 0, -5]);
  }
});

test('a removed mosaic is gone, also for the entity that takes its id', async () => {
  const { world, add, place, draw } = createStudio(picture);
  const mosaic = add([3, 0, -5], { radius: 1, block: 4 });
  await draw();
  removeEntity(world, mosaic);
  expect(place([3, 0, -5])).toBe(mosaic);
  expect(largestGap(await draw(), picture)).toBe(0);
});

test.each([
  [1, 9],
  [3, 3],
])('%i encoders with %i cameras each, submitted at once, each get their own mosaic', async (encoderCount, cameras) => {
  const { pass, add, frame } = createStudio(picture);
  add([0, 0, -5], { radius: 1, block: 4 });
  const views = [];
  const commands = Array.from({ length: encoderCount }, () => {
    const encoder = device.createCommandEncoder();
    for (let camera = 0; camera < cameras; camera++) {
      // Each is larger than the last, so that the pass outgrows buffers that are still waiting.
      const own = noise(64 + 16 * views.length, 48);
      const x = views.length % 3 ? 3 : -3;
      const [source, target] = [createSource(device, own, 'rgba8unorm'), createTarget(device, own, 'rgba8unorm')];
      pass.encode(encoder, { ...frame, ...cameraFor(own), source, target, view: mat4d.translation([x, 0, 0]) });
      views.push({ own, x, target });
    }
    return encoder.finish();
  });
  device.queue.submit(commands);
  for (const { own, x, target } of views) expectCoveredAt(await readTexture(device, target), [x, 0, -5], own);
});

describe('it fails closed, and says why once', () => {
  const FAULTS = {
    'has no bone "Head"': ({ bones }) => bones.clear(),
    'its position is [NaN': ({ bones }) => bones.set('Head', { position: [NaN, 0, 0], rotation: [0, 0, 0, 1] }),
    'its position is [1e+30': ({ world, end }) => {
      getComponents(world).Pose.position.x[end] = 1e30;
    },
    'its radius is -1': ({ world, mosaic }) => {
      getComponents(world).Mosaic.radius[mosaic] = -1;
    },
    'its other end was removed': ({ world, end, place }) => {
      removeEntity(world, end);
      place([3, 0, -5]);
    },
    'in two places': ({ bones }) => Object.assign(bones.get('Head'), { ambiguity: 'it is in two places.' }),
    'has lost its Pose': ({ world, end }) => removeComponent(world, end, getComponents(world).Pose),
    'matrix is not finite': ({ frame }) => frame.view.fill(NaN),
    'too far from the origin': ({ frame }) => frame.view.fill(1e30, 12, 13),
    'cannot be inverted': ({ frame }) => frame.projection.fill(0),
  };

  function createRig(options = {}) {
    const studio = createStudio(picture);
    const bones = new Map([['Head', { position: [3, 0, -5], rotation: [0, 0, 0, 1] }]]);
    const [owner, end] = [addEntity(studio.world), studio.place([3, 0, -5])];
    bindSkeleton(studio.world, owner, { readBone: (name) => bones.get(name), boneNames: () => [...bones.keys()] });
    const socket = addSocket(studio.world, owner, { bone: 'Head' });
    const errors: string[] = [];
    onError(studio.world, ({ message }) => errors.push(message));
    const mosaic = addMosaic(studio.world, socket, { radius: 1, block: TABLE, to: end, ...options });
    return { ...studio, bones, end, errors, mosaic };
  }

  test.each(Object.keys(FAULTS))('when the reason is: %s', async (reason) => {
    const rig = createRig();
    FAULTS[reason](rig);
    for (let frame = 0; frame < 2; frame++) {
      rig.submit();
      expect(largestGap(await rig.read(), pixelate(picture, 16))).toBeLessThan(ROUNDING);
    }
    expect(rig.errors.length).toBe(1);
    expect(rig.errors[0]).toContain(`The mosaic of entity ${rig.mosaic} covers the whole frame`);
    expect(rig.errors[0]).toContain(reason);
  });

  test('and opens again when the bone is back', async () => {
    const { bones, submit, read, errors } = createRig();
    const head = bones.get('Head');
    for (let round = 1; round <= 2; round++) {
      bones.clear();
      submit();
      bones.set('Head', head);
      submit();
      expectCoveredAt(await read(), [3, 0, -5]);
      expect(errors.length).toBe(round);
    }
  });

  test('also if the handler disposes of the pass, or a socket throws when it is read', async () => {
    const { world, pass, bones, submit, read, errors } = createRig();
    onError(world, () => pass.dispose());
    bones.get = () => {
      throw new Error('The rig is loading.');
    };
    submit();
    expect(largestGap(await read(), pixelate(picture, 16))).toBeLessThan(ROUNDING);
    expect(errors).toEqual([expect.stringContaining('The rig is loading.')]);
  });

  test("unless it has onFault: 'skip'", async () => {
    const { bones, submit, read, errors } = createRig({ onFault: 'skip' });
    bones.clear();
    submit();
    expect(largestGap(await read(), picture)).toBe(0);
    expect(errors).toEqual([expect.stringContaining('is not drawn')]);
  });
});

test('steady frames create nothing, while mosaics move, fade and are switched', async () => {
  const { world, add, submit, draw } = createStudio(picture);
  const mosaic = add([0, 0, -5], { radius: 1, block: TABLE, fade: 10 });
  add([1, 0, -5], { radius: 1, block: 8 });
  await draw();
  const created = await countCreated(() => {
    for (let frame = 0; frame < 12; frame++) {
      setPose(world, mosaic, { position: [0, 0, -3 * frame] });
      setMosaic(world, mosaic, { enabled: frame % 3 > 0 });
      submit();
    }
  });
  expect(created).toEqual({});
});

test('dispose frees every buffer, also those that the pass outgrew', async () => {
  const { pass, add, submit } = createStudio(picture);
  const buffers = trackBuffers(device);
  for (const block of [32, 16, 8, 4, 2]) {
    add([0, 0, -5], { radius: 1, block });
    submit();
  }
  buffers.stop();
  expect(buffers.count()).toBeGreaterThan(5);
  pass.dispose();
  expect(buffers.count()).toBe(0);
  expect(submit).toThrow(/was disposed of.*createMosaicPass/);
});

test('a pass outlives a lost device, and draws again on the next', async () => {
  const doomed = await (await requestAdapter()).requestDevice();
  const { world, add, submit, read, pass, frame } = createStudio(picture);
  const errors: string[] = [];
  onError(world, ({ message }) => errors.push(message));
  add([3, 0, -5], { radius: 1, block: 4 });
  attachDevice(world, doomed);
  const textures = {
    source: createSource(doomed, picture, 'rgba8unorm'),
    target: createTarget(doomed, picture, 'rgba8unorm'),
  };
  const encode = () => pass.encode(doomed.createCommandEncoder(), { ...frame, ...textures });
  encode();
  doomed.destroy();
  await doomed.lost;
  encode();
  encode();
  expect(errors).toEqual([expect.stringContaining('device was lost')]);

  attachDevice(world, device);
  submit();
  expectCoveredAt(await read(), [3, 0, -5]);
});

describe('a frame that cannot be drawn is refused', () => {
  const { TEXTURE_BINDING, STORAGE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
  const texture = (changes) =>
    device.createTexture({
      size: [64, 48],
      format: 'rgba8unorm',
      usage: TEXTURE_BINDING | STORAGE_BINDING,
      ...changes,
    });
  const both = texture({});

  test.each([
    [/source is an object.*not a view/, { source: both.createView() }],
    [/source lacks GPUTextureUsage.TEXTURE_BINDING/, { source: texture({ usage: STORAGE_BINDING }) }],
    [/target lacks GPUTextureUsage.STORAGE_BINDING/, { target: texture({ usage: TEXTURE_BINDING }) }],
    [/target is 8 × 8, and source is 64 × 48/, { target: texture({ size: [8, 8] }) }],
    [/one texture/, { source: both, target: both }],
    [/one layer/, { source: texture({ size: [64, 48, 2] }) }],
    [/multisampled/, { source: texture({ sampleCount: 4, usage: TEXTURE_BINDING | RENDER_ATTACHMENT }) }],
    [/source is rgba8uint/, { source: texture({ format: 'rgba8uint' }) }],
    [/format of target is "r32float".*rgba16float/, { target: texture({ format: 'r32float' }) }],
    [/sourceFormat is "bgra8unorm"/, { sourceFormat: 'bgra8unorm' }],
    [/depth is rgba8unorm/, { depth: both }],
    [/view is \[1, 0\].*16 numbers/, { view: [1, 0] }],
    [/margin is 17.*at most 16/, { margin: 17 }],
    [/viewport is \[0, 0, 0, 8\].*at least 1 × 1/, { viewport: [0, 0, 0, 8] }],
    [/logarithmicDepth is 1/, { logarithmicDepth: 1 }],
    [/pixelRatio is 0/, { pixelRatio: 0 }],
    [/no option "proj".*"projection"/, { proj: [] }],
  ])('with %s', (message, changes) => {
    expect(() => createStudio(picture).submit(changes)).toThrow(message);
  });

  test('when its blocks need more memory than the device binds, before any is taken', async () => {
    const { add, submit } = createStudio(picture);
    add([0, 0, -5], { radius: 1, block: 2 });
    const [source, target] = [texture({ size: [4096, 4096] }), texture({ size: [4096, 4096] })];
    const refuse = () => expect(() => submit({ source, target })).toThrow(/4096 × 4096.*maxStorageBufferBindingSize/);
    expect(await countCreated(refuse)).toEqual({});
    for (const each of [source, target]) each.destroy();
  });

  test('when the world has no device', () => {
    expect(() => createMosaicPass(createWorld())).toThrow(/no device.*attachDevice/);
  });
});
