import { expect, test } from 'vitest';
import { openScene } from './support/demo.ts';

test('in propagation, the count can be changed, and a click starts a wave that grows from where it was', async () => {
  const tab = await openScene('propagation');
  await tab.setControl('rain', false);
  await tab.setControl('count', 4000);
  await tab.advance(2);
  expect((await tab.readout('particles')).replaceAll(',', '')).toBe('4000');

  const findPink = async () => (await tab.screenshot()).find(([r, g, b]) => r > 170 && b > g + 40);
  expect(await findPink()).toEqual([]);
  const { width, height } = tab.page.viewportSize();
  const [x, y] = [width * 0.55, height * 0.6];
  await tab.page.dispatchEvent('canvas', 'click', { clientX: x, clientY: y });
  await tab.advance(1, 0.2);
  const early = await findPink();
  await tab.advance(2, 0.15);
  const late = await findPink();
  expect(early.length).toBeGreaterThan(0);
  expect(late.length).toBeGreaterThan(2 * early.length);
  expect(Math.abs(late.reduce((sum, [left]) => sum + left, 0) / late.length - x)).toBeLessThan(width * 0.03);
});
