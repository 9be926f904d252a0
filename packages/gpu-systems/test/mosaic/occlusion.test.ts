import { setMosaic } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { device } from '../support/device.ts';
import { largestGap, noise, pixelate } from './pictures.ts';
import { createStudio, ROUNDING, seenThrough } from './studio.ts';
import { createDepth } from './textures.ts';

const [WIDTH, HEIGHT] = [64, 48];
const picture = noise(WIDTH, HEIGHT);
const SPHERE = { start: [0, 0, -10], radius: 5 };
const view = mat4d.identity();
const standard = mat4d.perspective(Math.PI / 2, WIDTH / HEIGHT, 0.1, 100);

const drawDepth = (stored: string, format?: GPUTextureFormat, sampleCount?: number): GPUTexture =>
  createDepth(device, picture, stored, format, sampleCount);

const projected = (projection) => (depth: number) => vec3d.transformMat4([0, 0, -depth], projection)[2];
const at = projected(standard);

function drawBehind(frame, options = {}) {
  const studio = createStudio(picture);
  const mosaic = studio.add(SPHERE.start, { radius: SPHERE.radius, block: 8 });
  setMosaic(studio.world, mosaic, options);
  return studio.draw(frame);
}

const reversed = mat4d.perspectiveReverseZ(Math.PI / 2, WIDTH / HEIGHT, 0.1);
const ortho = mat4d.ortho(-16, 16, -12, 12, -5, 100);

test.each([
  ['standard', 'depth24plus-stencil8', { projection: standard }, at],
  ['coarse', 'depth16unorm', { projection: standard }, at],
  ['reversed', 'depth32float', { projection: reversed }, projected(reversed)],
  ['orthographic', 'depth32float', { projection: ortho }, projected(ortho)],
  ['logarithmic', 'depth24plus', { projection: standard, logarithmicDepth: true }, (z) => Math.log10(z / 0.1) / 3],
])('with %s depth, a wall in front is left alone and one that the sphere pokes through is not', async (...values) => {
  const [, format, camera, store] = values;
  // From the left: a wall just in front, and one that cuts the sphere's front third off.
  const depth = drawDepth(`select(${store(8)}, ${store(4.5)}, x < 32)`, format);
  const drawn = await drawBehind({ ...camera, depth });
  const pokes = seenThrough(picture, { start: [0, 0, -8], radius: 3.9 }, { view, ...camera });
  expect(largestGap(drawn, picture, (x) => x < 32)).toBe(0);
  expect(largestGap(drawn, pixelate(picture, 8), (x, y) => x >= 32 && pokes(x, y))).toBeLessThan(ROUNDING);
});

test.each([
  ['one pixel', 1, 'true'],
  ['one sample', 4, 'sample == 2'],
])('a hole of %s in a wall is covered with the mean of its block, and the wall is not', async (_, samples, inHole) => {
  const depth = drawDepth(`select(${at(2)}, 1.0, x == 29 && y == 18 && ${inHole})`, 'depth32float', samples);
  const drawn = await drawBehind({ depth });
  const isHole = (x: number, y: number): boolean => x === 29 && y === 18;
  expect(largestGap(picture, pixelate(picture, 8), isHole)).toBeGreaterThan(20);
  expect(largestGap(drawn, pixelate(picture, 8), isHole)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !isHole(x, y))).toBe(0);
});

test.each([
  ['blocks that fit the tiles', { block: 8 }],
  ['odd blocks that travel', { block: 13, travel: true }],
  ['a fill', { fill: [1, 0, 0, 1] }],
  ['a fade', { block: [0, 10].map((distance) => ({ distance, size: 8 + 0.8 * distance })), fade: 4 }],
])('with %s, thin poles in front are left alone, and the rest is as without them', async (_, options) => {
  const isPole = (x: number, y: number): boolean => x === 29 || y === 18;
  const drawn = await drawBehind({ depth: drawDepth(`select(1.0, ${at(2)}, x == 29 || y == 18)`) }, options);
  const without = await drawBehind({}, options);
  expect(largestGap(without, picture, isPole)).toBeGreaterThan(50);
  expect(largestGap(drawn, picture, isPole)).toBe(0);
  expect(largestGap(drawn, without, (x, y) => !isPole(x, y))).toBe(0);
});

test('a pole between two spheres is covered only where the nearer one needs it', async () => {
  const { add, draw } = createStudio(picture);
  const near = { start: [0, 0.4, -2], radius: 0.3 };
  add(SPHERE.start, { radius: SPHERE.radius, block: 8 });
  add(near.start, { radius: near.radius, block: 8 });
  const drawn = await draw({ depth: drawDepth(`select(1.0, ${at(4)}, x == 31)`) });
  expect(largestGap(drawn, pixelate(picture, 8), seenThrough(picture, near))).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => x === 31 && y >= 24)).toBe(0);
});

test("with mask: 'pixel', the mosaic ends at the wall's edge", async () => {
  const drawn = await drawBehind({ depth: drawDepth(`select(1.0, ${at(2)}, x < 29)`) }, { mask: 'pixel', block: 13 });
  const inside = seenThrough(picture, SPHERE);
  expect(largestGap(drawn, picture, (x) => x < 29)).toBe(0);
  expect(largestGap(drawn, pixelate(picture, 13), (x, y) => x >= 29 && inside(x, y))).toBeLessThan(ROUNDING);
});

test('a mosaic with occlude: false covers the wall too', async () => {
  const drawn = await drawBehind({ depth: drawDepth(`${at(2)}`) }, { occlude: false });
  expect(largestGap(drawn, pixelate(picture, 8), seenThrough(picture, SPHERE))).toBeLessThan(ROUNDING);
});
