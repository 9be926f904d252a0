import { expect, test } from 'vitest';
import { openInBrowser } from './programs/apart.ts';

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
