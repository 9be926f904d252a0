import { expect, test } from 'vitest';
import { device } from '../support/device.ts';
import { createLog } from './log.ts';

const bufferOf = (value, usage = GPUBufferUsage.STORAGE) => {
  const buffer = device.createBuffer({ size: 4, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Float32Array.of(value));
  return buffer;
};

test("a stage reads the game's own buffers and textures, and one that is unfit stops that stage alone", async () => {
  const { errors, add, digit, valueAfterFrame } = createLog({ sampled: 'vec2f' });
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
    [expect.stringMatching(/Stage "blow" has stopped.*(Storage|STORAGE)/s)],
  ]);
});

test('an input that is destroyed costs no other stage a frame, and a new one starts its stage again', async () => {
  const { errors, add, digit, valueAfterFrame } = createLog();
  const resource = bufferOf(2);
  digit(1);
  const stage = add('me.log = me.log * 10u + u32(given[0]);', { inputs: { given: { resource, type: 'array<f32>' } } });
  digit(3);
  const seen = [await valueAfterFrame()];
  resource.destroy();
  seen.push(await valueAfterFrame(), await valueAfterFrame());
  stage.inputs.given = bufferOf(9);
  seen.push(await valueAfterFrame());
  expect([seen, errors]).toEqual([[123, 13, 13, 193], [expect.stringMatching(/until it gets other inputs/)]]);
});
