import { setMosaic, setPose } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { seededRandom } from '../support/random.ts';
import { largestGap, noise, type Picture, pixelAt, pixelate } from './pictures.ts';
import { type Camera, type Capsule, hits, raysOf } from './rays.ts';
import { cameraFor, createStudio, ROUNDING, seenThrough } from './studio.ts';

const [WIDTH, HEIGHT] = [96, 72];
const picture = noise(WIDTH, HEIGHT);
const studio = createStudio(picture);
const mosaic = studio.add([0, 0, 0], { radius: 1, block: 8 });
const otherEnd = studio.place([0, 0, 0]);

const degrees = (angle: number): number => (angle * Math.PI) / 180;
const perspective = (fov: number, near = 0.1) => mat4d.perspective(degrees(fov), WIDTH / HEIGHT, near, 100);

async function drawCapsule(capsule: Capsule, camera: Camera, options): Promise<Picture> {
  setPose(studio.world, mosaic, { position: capsule.start });
  setPose(studio.world, otherEnd, { position: capsule.end });
  const to = capsule.end ? otherEnd : null;
  setMosaic(studio.world, mosaic, { radius: capsule.radius, to, mask: 'block', invert: false, ...options });
  return studio.draw(camera);
}

/**
 * Sorts the blocks into covered and clear, and holds them against rays. A covered block must have a hit within
 * a pixel of it, on a lattice of half pixels: far nearer than the one block that is promised.
 */
async function surveyBlocks(capsule: Capsule, camera: Camera, size: number) {
  const drawn = await drawCapsule(capsule, camera, { block: size });
  const means = pixelate(picture, size);
  const rayAt = raysOf(camera, WIDTH, HEIGHT);
  const survey = { covered: 0, clear: 0, wrong: [] };
  for (let top = 0; top < HEIGHT; top += size) {
    for (let left = 0; left < WIDTH; left += size) {
      const [right, bottom] = [Math.min(left + size, WIDTH), Math.min(top + size, HEIGHT)];
      const some = (margin: number, step: number, holds: (x: number, y: number) => boolean): boolean => {
        for (let y = top - margin; y < bottom + margin; y += step) {
          for (let x = left - margin; x < right + margin; x += step) if (holds(x, y)) return true;
        }
        return false;
      };
      const differsFrom = (other: Picture): boolean =>
        some(0, 1, (x, y) => pixelAt(drawn, x, y).some((n, at) => Math.abs(n - pixelAt(other, x, y)[at]) > ROUNDING));
      const covered = differsFrom(picture);
      survey[covered ? 'covered' : 'clear']++;
      if (covered && differsFrom(means)) survey.wrong.push(`${left}, ${top} is neither clear nor its mean`);
      if (covered && !some(1, 0.5, (x, y) => hits(rayAt(x, y), capsule)))
        survey.wrong.push(`${left}, ${top} is far off`);
      if (!covered && some(0, 1, (x, y) => hits(rayAt(x + 0.5, y + 0.5), capsule)))
        survey.wrong.push(`${left}, ${top} leaks`);
    }
  }
  return survey;
}

const LENSES = {
  perspective: (random) => perspective(20 + 110 * random()),
  orthographic: (random) => mat4d.ortho(-4 - 4 * random(), 5, -3, 2 + 4 * random(), -20, 100),
  'zoomed and offset': (random) =>
    mat4d.frustum(0.1 * random(), 0.12 + 0.1 * random(), -0.15, -0.1 * random(), 0.5, 100),
  jittered: (random) => mat4d.multiply(mat4d.translation([random() / 50, -random() / 50, 0]), perspective(60)),
  'reversed and endless': (random) => mat4d.perspectiveReverseZ(degrees(30 + 80 * random()), WIDTH / HEIGHT, 0.1),
};

function randomCase(random: () => number, projection: ArrayLike<number>, stretched: boolean) {
  const around = (reach: number): number[] => [0, 0, 0].map(() => (2 * random() - 1) * reach);
  // Far enough from the origin that an f32 could not hold the positions.
  const eye = around(1e6);
  const camera = { view: mat4d.lookAt(eye, vec3d.add(eye, around(1)), around(1)), projection };
  const rayAt = raysOf(camera, WIDTH, HEIGHT);
  const nearView = (): number[] => {
    const { origin, direction } = rayAt((1.4 * random() - 0.2) * WIDTH, (1.4 * random() - 0.2) * HEIGHT);
    return [...vec3d.addScaled(origin, direction, 9 * random() - 1.5)];
  };
  return {
    camera,
    capsule: { start: nearView(), end: stretched ? nearView() : undefined, radius: 0.2 + random() ** 2 },
  };
}

test.each(Object.keys(LENSES))('random spheres and capsules cover what rays hit and no more: %s', async (lens) => {
  const random = seededRandom(lens.length);
  let partlyCovered = 0;
  for (let round = 0; round < 24; round++) {
    const { camera, capsule } = randomCase(random, LENSES[lens](random), round % 3 === 2);
    const { covered, clear, wrong } = await surveyBlocks(capsule, camera, [2, 4, 7, 13, 32][round % 5]);
    expect({ round, wrong }).toEqual({ round, wrong: [] });
    if (covered > 0 && clear > 0) partlyCovered++;
  }
  expect(partlyCovered).toBeGreaterThan(7);
});

test.each([
  ['in the corner at 110°', 'some', { start: [7, 5.2, -4], radius: 1.5 }],
  ['across the near plane', 'some', { start: [0.2, 0, -1], radius: 0.5 }],
  ['with its centre off screen', 'some', { start: [10, 0, -4], radius: 2 }],
  ['with its centre behind the camera', 'some', { start: [2.2, 0, 0.2], radius: 2 }],
  ['stretched from behind the camera', 'some', { start: [0.5, -1, 3], end: [0, -1, -6], radius: 0.2 }],
  ['stretched along a ray', 'some', { start: [1, 1, -3], end: [3, 3, -9], radius: 0.5 }],
  ['around the camera', 'all', { start: [0, 0.1, 0.2], radius: 0.3 }],
  ['stretched through the camera', 'all', { start: [-9, 0, 0], end: [9, 0, 0], radius: 0.05 }],
  ['wholly behind the camera', 'none', { start: [0, 0, 2], radius: 1.9 }],
  ['beside the camera', 'none', { start: [5, 0, 0], radius: 1 }],
])('a sphere %s covers %s of the frame', async (_, extent, capsule) => {
  const { covered, clear, wrong } = await surveyBlocks(
    capsule,
    { view: mat4d.identity(), projection: perspective(110, 1) },
    4,
  );
  expect(wrong).toEqual([]);
  expect(covered === 0 ? 'none' : clear === 0 ? 'all' : 'some').toBe(extent);
});

test('a camera with a scale in its view matrix sees the same outline', async () => {
  const camera = { view: mat4d.scaling([0.5, 2, 3]), projection: perspective(70) };
  const { covered, wrong } = await surveyBlocks({ start: [3, 0.5, -2], radius: 0.8 }, camera, 3);
  expect([covered > 10, wrong]).toEqual([true, []]);
});

test('a sphere behind an orthographic camera covers nothing', async () => {
  const camera = { view: mat4d.identity(), projection: mat4d.ortho(-4, 4, -3, 3, 0.1, 100) };
  expect(largestGap(await drawCapsule({ start: [0, 0, 2], radius: 1 }, camera, { block: 8 }), picture)).toBe(0);
});

test.each([
  ['far smaller than a pixel', [0.5, -0.5], [48, 32]],
  ['that bulges over the side of a block', [4, -4.0005], [48, 32], [48, 40]],
])('a sphere %s covers its blocks', async (_, [x, y], ...corners) => {
  const drawn = await drawCapsule({ start: [x, y, -36], radius: 0.001 }, cameraFor(picture), { block: 8 });
  const inside = (x, y): boolean => corners.some(([left, top]) => x >> 3 === left >> 3 && y >> 3 === top >> 3);
  expect(largestGap(drawn, pixelate(picture, 8), inside)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !inside(x, y))).toBe(0);
});

const BALL = { start: [2, 1, -5], radius: 2 };
const seen = (radius: number) => seenThrough(picture, { ...BALL, radius });

test("mask: 'pixel' cuts the blocks along the outline", async () => {
  const drawn = await drawCapsule(BALL, cameraFor(picture), { block: 13, mask: 'pixel' });
  const near = seen(2.12);
  expect(largestGap(drawn, pixelate(picture, 13), seen(2))).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !near(x, y))).toBe(0);
});

test('a margin widens the outline by as many pixels', async () => {
  const speck = { start: [0.5, -0.5, -36], radius: 0.001 };
  const drawn = await drawCapsule(speck, { ...cameraFor(picture), margin: 3 }, { block: 8, mask: 'pixel' });
  const inside = (x: number, y: number): boolean => Math.abs(x - 48) <= 3 && Math.abs(y - 36) <= 3;
  expect(largestGap(drawn, pixelate(picture, 8), inside)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, (x, y) => !inside(x, y))).toBe(0);
});

test.each([
  ['block', 1.2],
  ['pixel', 1.88],
])('an inverted %s mask hides all that lies outside the outline', async (mask, clearRadius) => {
  const drawn = await drawCapsule(BALL, cameraFor(picture), { block: 4, mask, invert: true });
  const inside = seen(2);
  expect(largestGap(drawn, pixelate(picture, 4), (x, y) => !inside(x, y))).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, seen(clearRadius))).toBe(0);
});

test('two inverted mosaics keep both windows clear, and one behind the camera opens none', async () => {
  const { add, draw } = createStudio(picture);
  add([0, 0, 5], { radius: 2, block: 4, invert: true });
  expect(largestGap(await draw(), pixelate(picture, 4))).toBeLessThan(ROUNDING);
  for (const x of [-3, 3]) add([x, 0, -5], { radius: 2, block: 4, invert: true });
  const drawn = await draw();
  for (const x of [-3, 3])
    expect(largestGap(drawn, picture, seenThrough(picture, { start: [x, 0, -5], radius: 1.2 }))).toBe(0);
  expect(largestGap(drawn, pixelate(picture, 4), (x) => x === WIDTH / 2)).toBeLessThan(ROUNDING);
});
