import { addEntity, createWorld } from 'bitecs';
import { addMosaic, attachDevice, createMosaicPass, type MosaicOptions, setPose } from 'tessera-ecs';
import { mat4 } from 'wgpu-matrix';
import { noise, type Picture, pixelAt } from '../test/mosaic/pictures.ts';
import { createSource, createTarget, readTexture } from '../test/mosaic/textures.ts';
import { seededRandom } from '../test/support/random.ts';
import { device, isSoftware, type Row, timeEncoded } from './harness.ts';
import { downsample, perPixelLoop, plainCopy, type Recorder } from './mosaic-peers.ts';

const [WIDTH, HEIGHT, CROWD] = isSoftware ? [384, 256, 10] : [3840, 2160, 1000];
const FOCAL = HEIGHT * 1.5;
const DEPTH = 10;

/** A mosaic whose centre shows at a pixel, `DEPTH` ahead of the camera. */
interface Spot {
  x: number;
  y: number;
  options: MosaicOptions;
}

/** The colour that a pixel must have, or undefined where it is too near an outline to say. */
type Expected = (x: number, y: number) => number[] | undefined;

function blockMean(picture: Picture, size: number, x: number, y: number): number[] {
  const [left, top] = [x - (x % size), y - (y % size)];
  const [right, bottom] = [Math.min(left + size, WIDTH), Math.min(top + size, HEIGHT)];
  const sum = [0, 0, 0, 0];
  for (let row = top; row < bottom; row++) {
    for (let at = (row * WIDTH + left) * 4; at < (row * WIDTH + right) * 4; at++) sum[at % 4] += picture.data[at];
  }
  return sum.map((total) => total / ((right - left) * (bottom - top)));
}

function checkSamples(work: string, result: Picture, expected: Expected): void {
  const random = seededRandom(3);
  for (let sample = 0; sample < 400; sample++) {
    const [x, y] = [Math.floor(random() * result.width), Math.floor(random() * result.height)];
    const [got, wanted] = [pixelAt(result, x, y), expected(x, y)];
    if (wanted?.some((value, channel) => !(Math.abs(value - got[channel]) < 0.5))) {
      throw new Error(`${work}: pixel ${x}, ${y} is ${got}, and should be ${wanted}.`);
    }
  }
}

function scatter(): (Spot & { pixels: number; block: number })[] {
  const random = seededRandom(7);
  return Array.from({ length: CROWD }, (_, index) => {
    const [x, y, pixels, block] = [random() * WIDTH, random() * HEIGHT, 10 + random() * 40, 4 << (index % 4)];
    return { x, y, pixels, block, options: { radius: (pixels * DEPTH) / FOCAL, block } };
  });
}

export async function* mosaicSuite(): AsyncGenerator<Row> {
  const picture = noise(WIDTH, HEIGHT);
  const source = createSource(device, picture, 'rgba16float');
  const target = createTarget(device, picture, 'rgba16float');
  const projection = mat4.perspective(2 * Math.atan(HEIGHT / 2 / FOCAL), WIDTH / HEIGHT, 0.1, 100);
  const means = (size: number) => (x: number, y: number) => blockMean(picture, size, x, y);

  async function time(work: string, record: Recorder, expected: Expected, result = target, mipLevel = 0): Promise<Row> {
    const encoder = device.createCommandEncoder();
    record(encoder);
    device.queue.submit([encoder.finish()]);
    checkSamples(work, await readTexture(device, result, mipLevel), expected);
    return { work: `Mosaic ${WIDTH} × ${HEIGHT}, ${work}`, ms: await timeEncoded(record) };
  }

  const copy = await time('a plain copy', plainCopy(source, target), (x, y) => pixelAt(picture, x, y));
  const floor = { name: 'a plain copy', ms: copy.ms };

  async function timeSpots(work: string, spots: Spot[], expected: Expected): Promise<Row> {
    const world = createWorld();
    attachDevice(world, device);
    for (const { x, y, options } of spots) {
      const position = [x - WIDTH / 2, HEIGHT / 2 - y, -FOCAL].map((value) => (value * DEPTH) / FOCAL);
      setPose(world, addMosaic(world, addEntity(world), options), { position });
    }
    const pass = createMosaicPass(world);
    const frame = { source, target, view: mat4.identity(), projection };
    const row = await time(work, (encoder) => pass.encode(encoder, frame), expected);
    pass.dispose();
    return { ...row, floor };
  }

  const whole = (options: MosaicOptions): Spot[] => [
    { x: WIDTH / 2, y: HEIGHT / 2, options: { ...options, mask: 'frame' } },
  ];
  for (const block of [2, 3, 8, 13, 16, 32, 64, 100, 256]) {
    yield await timeSpots(`blocks of ${block}`, whole({ block }), means(block));
  }

  for (const [near, far] of [
    [32, 16],
    [13, 8],
  ]) {
    const block = [
      { distance: 0, size: near },
      { distance: DEPTH, size: far },
    ];
    yield await timeSpots(`halfway from ${near} to ${far}`, whole({ block, fade: 2 }), (x, y) => {
      const fine = means(far)(x, y);
      return means(near)(x, y).map((value, channel) => (value + fine[channel]) / 2);
    });
  }

  // The rows above test no outline. This sphere is ahead of the camera, and its outline holds the whole frame.
  for (const block of [16, 13]) {
    const spot = { x: WIDTH / 2, y: HEIGHT / 2, options: { radius: 0.7 * DEPTH, block } };
    yield await timeSpots(`a sphere that fills it, blocks of ${block}`, [spot], means(block));
  }

  const crowd = scatter();
  yield await timeSpots(`${CROWD} spheres, blocks of 4 to 32`, crowd, (x, y) => {
    const largest = (margin: (pixels: number, block: number) => number): number =>
      Math.max(
        1,
        ...crowd.map((spot) => (Math.hypot(spot.x - x, spot.y - y) < margin(spot.pixels, spot.block) ? spot.block : 1)),
      );
    const surely = largest((pixels) => pixels - 1);
    return surely === largest((pixels, block) => 1.25 * pixels + 1.5 * block) ? means(surely)(x, y) : undefined;
  });

  for (const size of isSoftware ? [8] : [8, 16, 32, 64]) {
    yield { ...(await time(`per-pixel loop, ${size}`, perPixelLoop(source, target, size), means(size))), floor };
    const { record, means: result, mipLevel } = downsample(source, size);
    const expected: Expected = (x, y) => means(size)(x * size, y * size);
    yield {
      ...(await time(`webgpu-spd, ${size}`, record, expected, result, mipLevel)),
      floor,
      note: 'the means alone',
    };
    result.destroy();
  }
  source.destroy();
  target.destroy();
}
