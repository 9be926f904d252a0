import { addEntity, createWorld } from 'bitecs';
import { addMosaic, attachDevice, createMosaicPass, type MosaicOptions, setPose } from 'tessera-ecs';
import { mat4 } from 'wgpu-matrix';
import { noise, type Picture, pixelAt } from '../test/mosaic/pictures.ts';
import { createDepth, createSource, createTarget, readTexture } from '../test/mosaic/textures.ts';
import { seededRandom } from '../test/support/random.ts';
import { device, isSoftware, type Row, timeEncoded } from './harness.ts';
import { downsample, perPixelLoop, plainCopy, type Recorder } from './mosaic-peers.ts';

const [WIDTH, HEIGHT, CROWD] = isSoftware ? [384, 256, 10] : [3840, 2160, 1000];
const FOCAL = HEIGHT * 1.5;
const [NEAR, FAR] = [0.1, 100];
const DISTANCE = 10;

const TABLE = [
  { distance: 0, size: 48 },
  { distance: 6, size: 24 },
  { distance: 14, size: 12 },
];
const FADE = 2;

/** Poles stand before every mosaic, and take an eighth of the frame. Behind them all is a wall. */
const POLES = { apart: WIDTH / 16, width: WIDTH / 128, depth: 1 };
const WALL_DEPTH = 60;

/** A mosaic whose centre shows at a pixel, `DISTANCE` from the camera unless it says otherwise. */
interface Spot {
  x: number;
  y: number;
  distance?: number;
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
  for (let sample = 0; sample < 2000; sample++) {
    const [x, y] = [Math.floor(random() * result.width), Math.floor(random() * result.height)];
    const [got, wanted] = [pixelAt(result, x, y), expected(x, y)];
    if (wanted?.some((value, channel) => !(Math.abs(value - got[channel]) < 0.5))) {
      throw new Error(`${work}: pixel ${x}, ${y} is ${got}, and should be ${wanted}.`);
    }
  }
}

/** Of one size, or of two in a fade. */
function meanAt(picture: Picture, distance: number, x: number, y: number): number[] {
  const mean = (line: number): number[] => blockMean(picture, TABLE[line].size, x, y);
  const line = TABLE.findLastIndex((each) => each.distance - FADE / 2 <= distance);
  const share = line === 0 ? 1 : Math.min((distance - TABLE[line].distance) / FADE + 0.5, 1);
  const nearer = mean(Math.max(line - 1, 0));
  return mean(line).map((value, channel) => share * value + (1 - share) * nearer[channel]);
}

/** Heads from 3 to 20 away, of which a quarter are in a fade. `pixels` is about the radius of each outline. */
const faces = (): (Required<Spot> & { pixels: number })[] =>
  Array.from({ length: 24 }, (_, index) => {
    const [x, y] = [(((index % 6) + 0.5) * WIDTH) / 6, ((Math.floor(index / 6) + 0.5) * HEIGHT) / 4];
    const distance = 3 + 0.75 * index;
    return { x, y, distance, pixels: (0.2 * FOCAL) / distance, options: { radius: 0.2, block: TABLE, fade: FADE } };
  });

function scatter(): (Spot & { pixels: number; block: number })[] {
  const random = seededRandom(7);
  return Array.from({ length: CROWD }, (_, index) => {
    const [x, y, pixels, block] = [random() * WIDTH, random() * HEIGHT, 10 + random() * 40, 4 << (index % 4)];
    return { x, y, pixels, block, options: { radius: (pixels * DISTANCE) / FOCAL, block } };
  });
}

export async function* mosaicSuite(): AsyncGenerator<Row> {
  const picture = noise(WIDTH, HEIGHT);
  const source = createSource(device, picture, 'rgba16float');
  const target = createTarget(device, picture, 'rgba16float');
  const projection = mat4.perspective(2 * Math.atan(HEIGHT / 2 / FOCAL), WIDTH / HEIGHT, NEAR, FAR);
  const stored = (depth: number): number => (FAR / (FAR - NEAR)) * (1 - NEAR / depth);
  const isPole = `x % ${POLES.apart}u < ${POLES.width}u`;
  const poles = createDepth(device, picture, `select(${stored(WALL_DEPTH)}, ${stored(POLES.depth)}, ${isPole})`);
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

  async function timeSpots(work: string, spots: Spot[], expected: Expected, depth?: GPUTexture): Promise<Row> {
    const world = createWorld();
    attachDevice(world, device);
    for (const { x, y, distance = DISTANCE, options } of spots) {
      const ray = [x - WIDTH / 2, HEIGHT / 2 - y, -FOCAL];
      const position = ray.map((value) => (value * distance) / Math.hypot(...ray));
      setPose(world, addMosaic(world, addEntity(world), options), { position });
    }
    const pass = createMosaicPass(world);
    const frame = { source, target, view: mat4.identity(), projection, depth };
    const row = await time(work, (encoder) => pass.encode(encoder, frame), expected);
    pass.dispose();
    return { ...row, floor };
  }

  async function* timeWithAndWithoutPoles(work: string, spots: Spot[], expected: Expected): AsyncGenerator<Row> {
    const occluded: Expected = (x, y) => (x % POLES.apart < POLES.width ? pixelAt(picture, x, y) : expected(x, y));
    yield await timeSpots(`${work}, occlusion`, spots, occluded, poles);
    yield await timeSpots(work, spots, expected);
  }

  const street = faces();
  yield* timeWithAndWithoutPoles('24 faces, a table, a fade', street, (x, y) => {
    // Off the camera's axis an outline is longer, by up to two fifths.
    const near = street.filter((face) => Math.hypot(face.x - x, face.y - y) < 1.5 * (face.pixels + TABLE[0].size));
    if (near.length === 0) return pixelAt(picture, x, y);
    const [face] = near;
    const isInside = near.length === 1 && Math.hypot(face.x - x, face.y - y) < face.pixels - 1;
    return isInside ? meanAt(picture, face.distance, x, y) : undefined;
  });

  // This sphere is ahead of the camera, and its outline holds the whole frame.
  const closeUp = (options: MosaicOptions, distance = DISTANCE): Spot[] => [
    { x: WIDTH / 2, y: HEIGHT / 2, distance, options: { ...options, radius: 0.7 * distance } },
  ];
  const halfway = TABLE[2].distance;
  const fading = closeUp({ block: TABLE, fade: FADE }, halfway);
  yield* timeWithAndWithoutPoles('a close-up in a fade', fading, (x, y) => meanAt(picture, halfway, x, y));

  for (const block of [2, 3, 5, 8, 12, 13, 16, 20, 32, 33, 64, 100, 256]) {
    yield await timeSpots(`a close-up, blocks of ${block}`, closeUp({ block }), means(block));
  }
  for (const block of [13, 16]) {
    yield await timeSpots(`mask: 'frame', blocks of ${block}`, closeUp({ block, mask: 'frame' }), means(block));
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
  for (const texture of [source, target, poles]) texture.destroy();
}
