import { expect, test } from 'vitest';
import { openInBrowser, runInNode } from '../programs/apart.ts';

const PATIENTLY = { timeout: 100_000 };
const file = (path) => new URL(path, import.meta.url);

test.each([
  ['examples/headless.js', '21 of 1000 have heard.\n'],
  ['consumer/server.ts', '3\n'],
  ['consumer/game.ts', '5\n'],
])('%s prints its result in Node', async (path, printed) => {
  expect(await runInNode(file(path))).toBe(printed);
});

test('examples/first-steps.js prints its result in a browser', async () => {
  const { printed } = await openInBrowser(file('examples/first-steps.js'));
  await expect.poll(() => printed, PATIENTLY).toEqual(['Bird 500 has 4 neighbours.']);
});

test.each([
  ['examples/raw-webgpu.js', (x) => x >= 160],
  ['examples/three-mosaic.js', (_, y) => y < 150],
])('%s hides one part of its picture, and leaves the rest sharp', async (path, isHidden) => {
  const { findPixels } = await openInBrowser(file(path));
  // Both draw in black and white alone, so only a mosaic makes grey.
  const isGrey = ([red]) => red > 30 && red < 235;
  const count = async (matches) => (await findPixels(matches)).length;
  await expect.poll(() => count((color, x, y) => isGrey(color) && isHidden(x, y)), PATIENTLY).toBeGreaterThan(2000);
  expect(await count((color, x, y) => isGrey(color) && !isHidden(x, y))).toBe(0);
  expect(await count(([red], x, y) => red > 250 && !isHidden(x, y))).toBeGreaterThan(1000);
});

test('manual/three.js draws a small red particle and a large green one, in the outline of their grid', async () => {
  const { findPixels } = await openInBrowser(file('manual/three.js'));
  const findRed = () => findPixels(([red, green]) => red > green + 100);
  await expect.poll(async () => (await findRed()).length, PATIENTLY).toBeGreaterThan(0);

  // A unit is 8 pixels, and the sphere has few faces.
  const red = await findRed();
  const green = await findPixels(([red, green]) => green > red + 100);
  for (const [places, x, radius] of [
    [red, 80, 6.4],
    [green, 176, 25.6],
  ]) {
    expect(places.reduce((sum, [each]) => sum + each + 0.5, 0) / places.length).toBeCloseTo(x, 0);
    expect(Math.sqrt(places.length / Math.PI) / radius).toBeCloseTo(0.98, 1);
  }
  const outline = await findPixels((color, _, y) => y === 128 && color.every((channel) => channel > 200));
  expect(outline.map(([x]) => x)).toEqual([31, 32, 223, 224]);
});
