import { expect, test } from 'vitest';
import { scenes } from '../src/scenes/list.ts';
import { openScene } from './support/demo.ts';
import { shareChanged } from './support/picture.ts';

/** Their own tests load them, look at what they draw, and fail on any error too. */
const TESTED_APART = [
  'game',
  'level',
  'cloth',
  'mosaic',
  'propagation',
  'color-copy',
  'grid-transform',
  'max-per-cell',
  'benchmark',
];

test.each(scenes.filter(({ name }) => !TESTED_APART.includes(name)))(
  'the scene $name loads, draws more than its floor and logs no error',
  async ({ name, title }) => {
    const tab = await openScene(name);
    expect(await tab.page.textContent('#title')).toBe(title);
    await tab.advance(2);
    const whole = await tab.screenshot();

    await tab.page.evaluate(() => {
      for (const child of window.demo.context.scene.children) child.visible = child.isLight || child.name === 'Floor';
    });
    await tab.advance(0);
    expect(shareChanged(whole, await tab.screenshot())).toBeGreaterThan(0.01);
  },
);
