import { setMosaic } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { largestGap, noise, pixelate } from './pictures.ts';
import { createStudio, ROUNDING } from './studio.ts';

const picture = noise(271, 139);

test('every size up to the widest tile, and the first beyond it, is the mean of its pixels', async () => {
  const studio = createStudio(picture);
  const mosaic = studio.add([0, 0, 0], { radius: 1, block: 2 });
  for (let block = 2; block <= 129; block++) {
    setMosaic(studio.world, mosaic, { block });
    expect(largestGap(await studio.draw(), pixelate(picture, block)), `${block}`).toBeLessThan(ROUNDING);
  }
});

test.each([2, 3, 7, 13, 16, 33, 65, 100, 127])(
  'blocks of %i cover the same, whether or not another size is in the frame',
  async (size) => {
    const fadingOut = [
      { distance: 0, size },
      { distance: 6, size: 0 },
    ];
    for (const invert of [false, true]) {
      const studio = createStudio(picture);
      studio.add([-4, 1, -5], { radius: 1.5, block: size, to: studio.place([-1, -3, -6]) });
      studio.add([3, 0, -5], { radius: 3, block: fadingOut, fade: 2, invert });
      const alone = await studio.draw();
      studio.add([0, 0, 50], { radius: 1, block: 200 });
      expect(largestGap(alone, await studio.draw())).toBeLessThanOrEqual(1);
      expect(largestGap(alone, picture)).toBeGreaterThan(50);
    }
  },
);
