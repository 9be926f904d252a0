// One tab for all tests of drawn cloth, since each new one would compile the solver again.
import { expect, onTestFinished } from 'vitest';
import type { Tab } from '../support/browser.ts';
import { browser } from '../support/demo.ts';

let opening: Promise<Tab> | undefined;

/** Gives test/pages/cloth.ts, with an empty world and scene. The test fails if the page logs an error. */
export async function openCloth() {
  opening ??= browser.openTestScene('cloth');
  const { page, errors } = await opening;
  await page.evaluate(() => {
    attachRenderer(world, demo.context.renderer);
    scene.clear();
  });
  onTestFinished(async () => {
    await page.evaluate(() => disposeWorld(world));
    expect(errors.splice(0)).toEqual([]);
  });
  return page;
}

export const gap = (a: number[], b: number[]): number => Math.hypot(...a.map((value, k) => value - b[k]));

/** NaN where there are no pixels, which passes no comparison. */
export const worst = (pixels, error): number => (pixels.length > 0 ? Math.max(...pixels.map(error)) : Number.NaN);
