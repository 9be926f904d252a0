import { expect, test } from 'vitest';
import { openPixels } from './support.ts';

test('under a 60 Hz group with `interpolate`, a mesh moves as far in each frame at 144 Hz', async () => {
  const { page, advance, screenshot } = await openPixels();
  await page.evaluate(() => {
    addDot([-200, 0]);
    drawSquares(dots);
    const group = addStageGroup(world, { name: 'fixed', fixedStep: 1 / 60, interpolate: true });
    addStage(world, { name: 'walk', particles: dots, group, writes: ['position'], wgsl: 'me.position.x += 48;' });
  });
  await advance(3, 1 / 144);
  const lefts = [];
  for (let frame = 0; frame < 6; frame++) {
    await advance(1, 1 / 144);
    const picture = await screenshot();
    lefts.push(Array.from({ length: 420 }).findIndex((_, x) => picture.at(x, 150)[0] > 0));
  }
  expect(lefts.slice(1).map((left, k) => left - lefts[k])).toEqual([20, 20, 20, 20, 20]);
});
