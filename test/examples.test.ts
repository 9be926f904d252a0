import { expect, test } from 'vitest';
import { openInBrowser, runInNode } from './programs/apart.ts';

test('three-fog.js lights what its scout sees, and leaves a trail along its circle', async () => {
  const { findPixels } = await openInBrowser(new URL('../examples/three-fog.js', import.meta.url));
  const countTrail = async () => (await findPixels(([red, green]) => red === 0 && green === 255)).length;
  await expect.poll(countTrail, { timeout: 60_000 }).toBeGreaterThan(2000);
  // A unit is 4 pixels, and the scout sees 8 far, from 20 off the centre.
  const inSight = await findPixels(([red, green]) => red > 187 && green === 255);
  expect(inSight.length / (Math.PI * 32 ** 2)).toBeCloseTo(1, 1);
  const isOffTheRing = (x, y) => Math.abs(Math.hypot(x - 128, y - 128) - 80) > 38;
  expect(await findPixels((color, x, y) => color.some(Boolean) && isOffTheRing(x, y))).toEqual([]);
});

test('rapier.js floats its crate half under water', async () => {
  const printed = await runInNode(new URL('../examples/rapier.js', import.meta.url));
  // It displaces 0.016 cubic metres, in a tank of 0.64 square metres.
  expect(Math.abs(Number.parseFloat(printed.replace("The crate's middle is at", '')) - 0.025)).toBeLessThan(0.05);
});
