import { expect, test } from 'vitest';
import { openScene } from '../support/demo.ts';

const hudOf = async ({ page }) => ({
  score: await page.textContent('#score'),
  card: (await page.isVisible('#card')) ? await page.textContent('#verdict') : null,
});

async function openGame(options) {
  const tab = await openScene('game', options);
  await tab.setControl('fireflies', 1000);
  return tab;
}

/** How many colours there are in a square of 12 pixels on the first lantern. A mosaic leaves only a few. */
async function colorsOnLantern(tab) {
  const [x, y] = await tab.page.evaluate(({ camera } = demo.context) => {
    const { x, y } = camera.position.clone().set(6, 1, 11).project(camera);
    return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
  });
  const { at } = await tab.screenshot();
  return new Set(Array.from({ length: 144 }, (_, k) => `${at(x - 6 + (k % 12), y - 6 + k / 12)}`)).size;
}

const wispOf = ({ page }) =>
  page.evaluate(({ wisp, components: { Position } } = demo.context.world) => [Position.x[wisp], Position.z[wisp]]);

test('with the keyboard a player lights a lantern, flashes, loses and starts again', async () => {
  const tab = await openGame();
  const { keyboard } = tab.page;
  await tab.advance(2, 0.1);
  expect(await hudOf(tab)).toEqual({ score: '0', card: 'Firefly Pond' });

  // The first lantern is always a second to the right.
  await keyboard.down('ArrowRight');
  await tab.advance(10, 0.1);
  await keyboard.up('ArrowRight');
  await keyboard.press('Space');
  await tab.advance(12, 0.1);
  expect(await hudOf(tab)).toEqual({ score: '100', card: null });
  expect(await tab.page.getAttribute('#flash', 'aria-disabled')).toBe('true');

  await tab.advance(8, 5);
  expect(await hudOf(tab)).toEqual({ score: '100', card: 'Your light went out' });

  await keyboard.press('Enter');
  await tab.advance(1, 0.1);
  expect(await hudOf(tab)).toEqual({ score: '0', card: null });
  expect(await wispOf(tab)).toEqual([expect.closeTo(-3), expect.closeTo(11)]);
});

test('on a phone a tap starts, a drag steers and lifts the mosaic, and a second finger flashes', async () => {
  const tab = await openGame({ width: 320, height: 480, hasTouch: true });
  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await tab.advance(1, 0.1);
  await tab.page.tap('#start');
  await tab.advance(2, 0.1);
  expect((await hudOf(tab)).card).toBe(null);
  expect(await colorsOnLantern(tab)).toBeLessThanOrEqual(9);

  await touch('touchStart', { id: 0, x: 100, y: 300 });
  await touch('touchMove', { id: 0, x: 180, y: 300 });
  await tab.advance(7, 0.1);
  await touch('touchStart', { id: 0, x: 180, y: 300 }, { id: 1, x: 60, y: 400 });
  await touch('touchEnd');
  await tab.advance(5, 0.1);
  expect(await wispOf(tab)).toEqual([expect.closeTo(2.6, 0), expect.closeTo(11)]);
  expect(await tab.page.getAttribute('#flash', 'aria-disabled')).toBe('true');
  expect(await colorsOnLantern(tab)).toBeGreaterThan(20);
});
