import { setMosaic } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { PIXELIZED } from './ffmpeg-pixelize.ts';
import { largestGap, noise, paint, pixelAt, pixelate } from './pictures.ts';
import { createStudio, ROUNDING } from './studio.ts';

const AHEAD = [0, 0, -5];

test.each([2, 3, 4, 5, 8, 13, 16, 31, 33, 64, 65, 100, 256])(
  'a block of %i is the mean of its pixels',
  async (block) => {
    const picture = noise(271, 139);
    const studio = createStudio(picture);
    studio.add(AHEAD, { mask: 'frame', block });
    expect(largestGap(await studio.draw(), pixelate(picture, block))).toBeLessThan(ROUNDING);
  },
);

test.each(PIXELIZED.map(({ size }) => size))("blocks of %i are those of ffmpeg's pixelize", async (size) => {
  const { rgb } = PIXELIZED.find((result) => result.size === size);
  const bytes = Uint8Array.from(atob(rgb), (byte) => byte.charCodeAt(0));
  const studio = createStudio(noise(101, 67));
  studio.add(AHEAD, { mask: 'frame', block: size });
  const drawn = await studio.draw();
  const expected = paint(101, 67, (x, y) => {
    const at = 3 * (Math.floor(y / size) * Math.ceil(101 / size) + Math.floor(x / size));
    return [...bytes.subarray(at, at + 3), pixelAt(drawn, x, y)[3]];
  });
  expect(largestGap(drawn, expected)).toBeLessThanOrEqual(1);
});

test('a red frame of 101 × 67 stays pure red for every block size', async () => {
  const red = paint(101, 67, () => [255, 0, 0, 255]);
  const studio = createStudio(red);
  const mosaic = studio.add(AHEAD, { mask: 'frame', block: 0 });
  for (let block = 0; block <= 256; block++) {
    setMosaic(studio.world, mosaic, { block });
    expect([block, largestGap(await studio.draw(), red)]).toEqual([block, 0]);
  }
});

test('no mosaic, a block of 0 or 1, and a mosaic that is switched off leave the picture unchanged', async () => {
  const picture = noise(70, 65);
  const studio = createStudio(picture);
  expect(largestGap(await studio.draw(), picture)).toBe(0);
  const mosaic = studio.add(AHEAD, { mask: 'frame', block: 8 });
  for (const options of [{ block: 0 }, { block: 1 }, { block: 8, enabled: false }]) {
    setMosaic(studio.world, mosaic, options);
    expect(largestGap(await studio.draw(), picture)).toBe(0);
  }
  setMosaic(studio.world, mosaic, { enabled: true });
  expect(largestGap(await studio.draw(), pixelate(picture, 8))).toBeLessThan(ROUNDING);
});

test.each([
  [1, 1],
  [1, 70],
  [130, 1],
])('a frame of %i × %i is covered', async (width, height) => {
  const picture = noise(width, height);
  const studio = createStudio(picture);
  studio.add(AHEAD, { mask: 'frame', block: 7 });
  expect(largestGap(await studio.draw(), pixelate(picture, 7))).toBeLessThan(ROUNDING);
});

// At a depth of 5, a radius of 3 spans three quarters of the frame's height.
test.each([
  ['css', 5, 120, 2.5, 13],
  ['css', 2, 120, 0.5, 2],
  ['height', 0.1, 60, 1, 6],
  ['height', 0.1, 180, 1, 18],
  ['height', 0.001, 60, 1, 2],
  ['across', 9, 60, 1, 5],
  ['across', 9, 180, 1, 15],
  ['across', 256, 60, 1, 2],
])('in the unit %s, a block of %d at a height of %i and a ratio of %d is %i pixels', async (...values) => {
  const [unit, block, height, pixelRatio, pixels] = values;
  const picture = noise(90, height);
  const studio = createStudio(picture);
  studio.add(AHEAD, { mask: 'frame', radius: 3, unit, block });
  expect(largestGap(await studio.draw({ pixelRatio }), pixelate(picture, pixels))).toBeLessThan(ROUNDING);
});

test('blocks across a far sphere are no finer at 4K than at 720p', async () => {
  const picture = noise(12, 2160);
  const studio = createStudio(picture);
  studio.add(AHEAD, { mask: 'frame', radius: 0.001, unit: 'across', block: 8 });
  expect(largestGap(await studio.draw(), pixelate(picture, 6))).toBeLessThan(ROUNDING);
});

test('blocks across the sphere grow with the zoom, past 256 pixels', async () => {
  const picture = noise(400, 60);
  const studio = createStudio(picture);
  studio.add(AHEAD, { radius: 3, unit: 'across', block: 3 });
  const projection = Array.from(studio.frame.projection, (value, at) => (at === 0 || at === 5 ? value * 20 : value));
  expect(largestGap(await studio.draw({ projection }), pixelate(picture, 300))).toBeLessThan(ROUNDING);
});
