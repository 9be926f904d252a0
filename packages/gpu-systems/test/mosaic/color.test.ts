import { expect, test } from 'vitest';
import { requestAdapter } from '../support/dawn.ts';
import { largestGap, noise, paint, pixelAt, pixelate } from './pictures.ts';
import { createStudio, ROUNDING } from './studio.ts';

const picture = noise(40, 30);
const covered = (_x: number, y: number): boolean => y < 8;
const clear = (_x: number, y: number): boolean => y >= 16;

/** Covers the top of the frame in blocks of 8. */
function drawTop(studio, changes?) {
  studio.add([0, 102, -10], { radius: 99, block: 8 });
  return studio.draw(changes);
}

const mapColor = (source, map: (value: number) => number) => ({
  ...source,
  data: source.data.map((value, at) => (at % 4 === 3 ? value : map(value))),
});
const decode = (byte: number): number => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const encode = (light: number): number =>
  255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

test.each(['rgba8unorm', 'bgra8unorm', 'rgba16float', 'rgba32float'])(
  '%s is averaged as it is stored',
  async (format) => {
    const drawn = await drawTop(createStudio(picture, format));
    expect(largestGap(drawn, pixelate(picture, 8), covered)).toBeLessThan(ROUNDING);
    expect(largestGap(drawn, picture, clear)).toBe(0);
  },
);

test.each([
  ['rgba8unorm-srgb', undefined],
  ['rgba8unorm', 'rgba8unorm-srgb'],
  ['bgra8unorm', 'bgra8unorm-srgb'],
])('%s with the view %s is averaged in linear light, and keeps its bytes elsewhere', async (format, sourceFormat) => {
  const drawn = await drawTop(createStudio(picture, format), { sourceFormat });
  // A GPU's own decoding of sRGB may be off by half a byte.
  expect(largestGap(drawn, mapColor(pixelate(mapColor(picture, decode), 8), encode), covered)).toBeLessThan(1);
  expect(largestGap(drawn, picture, clear)).toBe(0);
});

test('a bgra8unorm target, as a canvas has, gets the same colours', async () => {
  const device = await (await requestAdapter()).requestDevice({ requiredFeatures: ['bgra8unorm-storage'] });
  const drawn = await drawTop(createStudio(picture, 'rgba8unorm', 'bgra8unorm', device));
  expect(largestGap(drawn, pixelate(picture, 8), covered)).toBeLessThan(ROUNDING);
  expect(largestGap(drawn, picture, clear)).toBe(0);
});

test('an sRGB source gives linear light to a float target', async () => {
  const stripes = paint(40, 30, (x) => (x % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
  expect(pixelAt(await drawTop(createStudio(stripes, 'rgba8unorm-srgb', 'rgba16float')), 3, 3)).toEqual([
    0.5, 0.5, 0.5, 1,
  ]);
});

test('premultiplied colour keeps its hue where a block is half empty, and bright light is not clipped', async () => {
  const stripes = paint(40, 30, (x) => (x % 2 ? [60_000, 1, -2, 1] : [0, 0, 0, 0]));
  expect(pixelAt(await drawTop(createStudio(stripes, 'rgba16float')), 3, 3)).toEqual([30_000, 0.5, -1, 0.5]);
});

test.each([NaN, Infinity, -Infinity])('a pixel of %d is left out of its block', async (bad) => {
  const good = [1, 2, 3, 1];
  const isBad = (x: number, y: number): boolean => (x < 8 && y < 8) || (x === 15 && y === 7) || (x === 20 && y === 2);
  const spoilt = paint(40, 30, (x, y) =>
    good.map((value, channel) => (isBad(x, y) && channel === x % 4 ? bad : value)),
  );
  const drawn = await drawTop(createStudio(spoilt, 'rgba16float'));
  expect(
    largestGap(
      drawn,
      paint(40, 30, (x, y) => (x < 8 && y < 8 ? [0, 0, 0, 0] : good)),
    ),
  ).toBe(0);
});
