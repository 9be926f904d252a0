import { expect, test } from 'vitest';
import { scenes } from '../src/scenes/list.ts';
import { openScene, openTestScene, openUrl } from './support/demo.ts';
import { shareChanged } from './support/picture.ts';

const messageOf = ({ page }) => page.textContent('#message:not(:empty)');

test.each([
  ['no WebGPU', () => delete Navigator.prototype.gpu],
  ['no adapter', () => Object.assign(navigator.gpu, { requestAdapter: async () => null })],
])('a browser with %s gets a plain message', async (_, takeAway) => {
  const tab = await openUrl('', { prepare: (page) => page.addInitScript(takeAway) });
  expect(await messageOf(tab)).toMatch(/^This demo needs WebGPU/);
  expect(await tab.page.isVisible('#message')).toBe(true);
});

test('an unknown scene gets a message, as plain text, and the menu', async () => {
  const tab = await openUrl('?scene=<b>boid</b>');
  expect(await messageOf(tab)).toContain(`no scene called "<b>boid</b>". Choose among ${scenes[0].name}`);
  expect(await tab.page.locator('#scenes a').allTextContents()).toEqual(scenes.map(({ title }) => title));
});

test('the front page plays the first scene by itself and shows its timings', async () => {
  const { page } = await openUrl('', { width: 160, height: 120 });
  await page.waitForFunction(() =>
    /^frame[1-9][\d.]* mssystems[\d.]+ ms.*GPU stages[1-9][\d.]* ms/.test(timings.textContent),
  );
  expect(await page.textContent('[aria-current]')).toBe(scenes[0].title);
});

test('the canvas and the camera follow the window', async () => {
  const tab = await openScene('sockets');
  await tab.page.setViewportSize({ width: 300, height: 150 });
  await tab.page.waitForFunction(() => view.width === 300);
  expect(await tab.page.evaluate(() => [view.height, demo.context.camera.aspect])).toEqual([150, 2]);
});

test('after a lost device the same world is drawn again on a new one', async () => {
  const tab = await openScene('sockets');
  await tab.advance(10);
  const before = await tab.screenshot();

  const lost = await tab.page.evaluateHandle(() => demo);
  await lost.evaluate(({ device }) => device.destroy());
  await tab.page.waitForFunction(({ device }) => window.demo && demo.device !== device, lost);
  await tab.advance(1, 0);

  expect(shareChanged(before, await tab.screenshot())).toBe(0);
  expect(await tab.page.isVisible('#message')).toBe(false);
});

test('an error that the GPU reports is shown on the page, once', async () => {
  const tab = await openScene('sockets');
  await tab.page.evaluate(async ({ device } = demo) => {
    for (let repeat = 0; repeat < 3; repeat++) device.createBuffer({ label: 'useless', size: 4, usage: 0 });
    await demo.advance();
  });
  expect(await tab.page.locator('#errors li').allTextContents()).toEqual([expect.stringContaining('useless')]);
  expect(tab.errors.splice(0)).toContainEqual(expect.stringContaining('useless'));
});

test("bad WGSL is shown on the page, with the stage's name", async () => {
  const tab = await openTestScene('pixels');
  await tab.page.evaluate(() => {
    addDot([0, 0]);
    addStage(world, { name: 'wobble', particles: dots, wgsl: 'let size: u32 = 1.5;' });
  });
  await expect(tab.advance()).rejects.toThrow(/wobble/);
  expect(await tab.page.textContent('#errors li')).toContain('wobble');
  expect(tab.errors.splice(0)).toContainEqual(expect.stringContaining('wobble'));
});
