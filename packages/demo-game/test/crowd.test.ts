import { expect, test } from 'vitest';
import { openTestScene } from './support/demo.ts';

test('figures that share a material are each drawn in their own colours', async () => {
  const tab = await openTestScene('crowd', { width: 420, height: 200 });
  await tab.advance();
  const { at } = await tab.screenshot();
  // The first three wear coral, teal and yellow, and stand 53 pixels apart.
  const [coral, teal, yellow] = [104, 157, 210].map((x) => at(x, 98));
  expect(coral[0]).toBeGreaterThan(1.8 * coral[1]);
  expect(teal[1]).toBeGreaterThan(1.8 * teal[0]);
  expect(yellow[1]).toBeGreaterThan(1.8 * yellow[2]);
});
