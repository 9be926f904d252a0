import { getComponents, setMosaic, setPose } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { seededRandom } from '../support/random.ts';
import { blend, largestGap, noise, paint, pixelAt, pixelate } from './pictures.ts';
import { createStudio, ROUNDING, seenThrough } from './studio.ts';

const picture = noise(150, 100);
const table = (...pairs: number[][]) => pairs.map(([distance, size]) => ({ distance, size }));

/** One unit is one pixel, and outlines hold still as things move in depth. */
const flat = { projection: mat4d.ortho(-75, 75, -50, 50, 0.1, 1000) };
const flatView = { view: mat4d.identity(), ...flat };

test.each([
  [1, 0, 32, 32, 0],
  [9.99, 0, 32, 32, 0],
  [10, 0, 13, 13, 0],
  [9, 4, 32, 13, 0.25],
  [11.5, 4, 32, 13, 0.875],
  [15, 4, 13, 13, 0],
  [21, 4, 13, 4, 0.75],
  [30, 4, 4, 0, 0.5],
  [500, 4, 0, 0, 0],
  [14, 50, 32, 13, 0.9],
  [16, 50, 13, 4, 0.1],
])(
  'at a distance of %d with a fade of %d, blocks of %i give way to %i by %d',
  async (distance, fade, near, far, share) => {
    const studio = createStudio(picture);
    studio.add([0, 0, -distance], { mask: 'frame', fade, block: table([2, 32], [10, 13], [20, 4], [30, 0]) });
    const expected = blend(pixelate(picture, near), pixelate(picture, far), share);
    expect(largestGap(await studio.draw(), expected)).toBeLessThan(ROUNDING);
  },
);

test('crossing a fade in 100 steps moves no pixel by more than 4/255, and never shows the clear picture', async () => {
  const stark = paint(60, 50, (x, y) => [(x + y) % 2 ? 255 : 0, x < 16 ? 255 : 0, y % 26 < 13 ? 255 : 0, 255]);
  const camera = { view: mat4d.identity(), projection: mat4d.ortho(-30, 30, -25, 25, 0.1, 1000) };
  const studio = createStudio(stark);
  const mosaic = studio.add([0, 0, -49], { radius: 9, fade: 2, block: table([0, 16], [50, 5]) });
  const inside = seenThrough(stark, { start: [0, 0, -50], radius: 9 }, camera);
  const [coarse, fine] = [pixelate(stark, 16), pixelate(stark, 5)];
  const first = await studio.draw(camera);
  let last = first;
  for (let step = 1; step <= 100; step++) {
    setPose(studio.world, mosaic, { position: [0, 0, -49 - step / 50] });
    const drawn = await studio.draw(camera);
    expect(largestGap(drawn, last)).toBeLessThanOrEqual(4);
    expect(largestGap(drawn, blend(coarse, fine, step / 100), inside)).toBeLessThan(ROUNDING);
    last = drawn;
  }
  expect(largestGap(first, last)).toBeGreaterThan(120);
});

test('in a fade, a pixel that only one size covers blends that with the source', async () => {
  const studio = createStudio(picture);
  studio.add([0, 0, -49.5], { radius: 3, fade: 2, block: table([0, 32], [50, 4]) });
  const corner = (x: number, y: number): boolean => x >= 84 && x < 96 && y >= 32 && y < 40;
  const expected = blend(pixelate(picture, 32), picture, 0.25);
  expect(largestGap(await studio.draw(flat), expected, corner)).toBeLessThan(ROUNDING);
});

test('where spheres overlap, no finer detail shows, even in a fade', async () => {
  const studio = createStudio(picture);
  const inside = seenThrough(picture, { start: [0, 0, -50], radius: 20 }, flatView);
  studio.add([0, 0, -50], { radius: 40, block: 3 });
  studio.add([0, 0, -50], { radius: 20, block: 16 });
  studio.add([0, 0, -50], { radius: 30, block: 5 });
  expect(largestGap(await studio.draw(flat), pixelate(picture, 16), inside)).toBeLessThan(ROUNDING);

  studio.add([0, 0, -50.5], { radius: 20, fade: 2, block: table([0, 25], [50, 2]) });
  const expected = blend(pixelate(picture, 25), pixelate(picture, 16), 0.75);
  expect(largestGap(await studio.draw(flat), expected, inside)).toBeLessThan(ROUNDING);
});

test.each([
  [150, 70],
  [700, 20],
])('each pixel under %i spheres within %i pixels takes the largest size that covers it', async (count, spread) => {
  const random = seededRandom(count);
  const studio = createStudio(picture);
  const spots = Array.from({ length: count }, (_, index) => {
    const [x, y] = [random(), random()].map((n) => Math.round((2 * n - 1) * spread) + 0.5);
    const spot = { x: 75 + x, y: 50 - y, radius: 1.2 + Math.floor(random() * 3), block: [2, 3, 5, 8][index % 4] };
    studio.add([x, y, -50], { radius: spot.radius, block: spot.block });
    return spot;
  });
  const gap = (centre: number, pixel: number, size: number, edge: number): number =>
    Math.max(pixel - (pixel % size) - centre, centre - Math.min(pixel - (pixel % size) + size, edge), 0);
  const means = Array.from({ length: 9 }, (_, size) => pixelate(picture, size));
  const expected = paint(150, 100, (x, y) => {
    const over = spots.filter(
      (spot) => Math.hypot(gap(spot.x, x, spot.block, 150), gap(spot.y, y, spot.block, 100)) < spot.radius,
    );
    return pixelAt(means[Math.max(0, ...over.map(({ block }) => block))], x, y);
  });
  expect(largestGap(await studio.draw(flat), expected)).toBeLessThan(ROUNDING);
});

test.each([
  [3, -7, 10],
  [-70, 45, 13],
  [80, -41, 70],
  [-86, 59, 7],
])('travelling blocks have a corner on the centre at %i, %i', async (x, y, block) => {
  const studio = createStudio(picture);
  const sphere = { start: [x, y, -50], radius: 25 };
  studio.add(sphere.start, { radius: 25, block, travel: true });
  const drawn = await studio.draw(flat);
  const near = seenThrough(picture, { ...sphere, radius: 25 + block * 1.5 }, flatView);
  const expected = pixelate(picture, block, [75 + x, 50 - y]);
  expect(largestGap(drawn, expected, seenThrough(picture, sphere, flatView))).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !near(x, y))).toBe(0);
});

test('a fill lies over any mean, on whole blocks, and can be taken away', async () => {
  const studio = createStudio(picture);
  studio.add([0, 0, -50], { mask: 'frame', block: 32 });
  const bar = studio.add([0, 0, -50], { radius: 2, block: 10, fill: [0, 0.2, 1, 1] });
  const coarse = pixelate(picture, 32);
  const filled = (x: number, y: number): boolean => x >= 70 && x < 80 && y >= 40 && y < 60;
  const expected = paint(150, 100, (x, y) => (filled(x, y) ? [0, 51, 255, 255] : pixelAt(coarse, x, y)));
  expect(largestGap(await studio.draw(flat), expected)).toBeLessThan(ROUNDING);
  setMosaic(studio.world, bar, { fill: null });
  expect(largestGap(await studio.draw(flat), coarse)).toBeLessThan(ROUNDING);
});

test.each([
  ['travelling blocks', { travel: true }, pixelate(picture, 2)],
  ['fills', { fill: [1, 0, 0, 1] }, paint(150, 100, () => [255, 0, 0, 255])],
])('%s that find no room of their own still cover their spheres', async (_, options, expected) => {
  const studio = createStudio(picture);
  // Each of the first three takes half of the room there is.
  for (const y of [0, 0, 0]) studio.add([-41, y, -200], { radius: 70, block: 2, ...options });
  const sphere = { start: [41, 0, -200], radius: 70 };
  studio.add(sphere.start, { radius: 70, block: 2, ...options });
  for (let frame = 0; frame < 2; frame++) {
    expect(largestGap(await studio.draw(flat), expected, seenThrough(picture, sphere, flatView))).toBeLessThan(
      ROUNDING,
    );
  }
});

test('a radius that the game animates takes effect, and setMosaic leaves it alone', async () => {
  const studio = createStudio(picture);
  const mosaic = studio.add([0, 0, -200], { radius: 1, block: 4 });
  getComponents(studio.world).Mosaic.radius[mosaic] = 100;
  setMosaic(studio.world, mosaic, { block: 9 });
  expect(largestGap(await studio.draw(flat), pixelate(picture, 9))).toBeLessThan(ROUNDING);
});
