import { expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { largestGap, noise, pixelate } from './pictures.ts';
import { hits, raysOf } from './rays.ts';
import { createStudio, ROUNDING } from './studio.ts';

const picture = noise(64, 48);
const view = mat4d.identity();
const within =
  ([left, top, width, height]: number[]) =>
  (x: number, y: number): boolean =>
    x >= left && x < left + width && y >= top && y < top + height;

test.each([
  ['the right half', [32, 0, 32, 48]],
  ['a corner that cuts through blocks', [21, 3, 30, 26]],
  ['one that reaches out of the picture', [-20, 10, 60, 60]],
])('in a viewport of %s, a sphere at its edge is covered, and nothing outside is', async (_, viewport) => {
  const [left, top, width, height] = viewport;
  const camera = { view, projection: mat4d.perspective(Math.PI / 2, width / height, 0.1, 100) };
  const sphere = { start: [(4.5 * width) / height, 1, -5], radius: 1.5 };
  const { add, draw } = createStudio(picture);
  add(sphere.start, { radius: sphere.radius, block: 8 });
  const drawn = await draw({ ...camera, viewport });
  const rayAt = raysOf(camera, width, height);
  const shows = (x: number, y: number) => within(viewport)(x, y) && hits(rayAt(x + 0.5 - left, y + 0.5 - top), sphere);
  expect(largestGap(picture, pixelate(picture, 8), shows)).toBeGreaterThan(50);
  expect(largestGap(drawn, pixelate(picture, 8), shows)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !within(viewport)(x, y) || x < left + width / 2 - 8)).toBe(0);
});

test("the whole frame, and its height, are the viewport's", async () => {
  const { add, draw } = createStudio(picture);
  const viewport = [5, 9, 40, 16];
  add([0, 0, 5], { mask: 'frame', unit: 'height', block: 0.5 });
  const drawn = await draw({ viewport });
  expect(largestGap(drawn, pixelate(picture, 8), within(viewport))).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !within(viewport)(x, y))).toBe(0);
});
