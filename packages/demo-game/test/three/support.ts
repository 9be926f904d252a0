import { openTestScene } from '../support/demo.ts';

const [WIDTH, HEIGHT] = [420, 300];

/** Opens test/pages/pixels.ts. */
export async function openPixels() {
  const tab = await openTestScene('pixels', { width: WIDTH, height: HEIGHT });

  /** Runs some code in the page and then a frame of one second, and returns the picture in world coordinates. */
  async function after(work, argument?) {
    await tab.page.evaluate(work, argument);
    await tab.advance(1, 1);
    const picture = await tab.screenshot();
    const lit = picture.find((color) => color.some(Boolean));
    return { litCount: lit.length, at: (x, y) => picture.at(WIDTH / 2 + x, HEIGHT / 2 - y) };
  }
  return { ...tab, after };
}

export const BLACK = [0, 0, 0];
export const WHITE = [255, 255, 255];
export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
