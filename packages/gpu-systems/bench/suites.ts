import { circles } from './circles.ts';
import { density, scaling } from './density.ts';
import { frames } from './frames.ts';
import type { Suite } from './harness.ts';
import { mirror } from './mirror.ts';
import { mosaicSuite } from './mosaic.ts';
import { readyMade } from './ready-made.ts';

export const suites: Record<string, Suite> = {
  density,
  circles,
  scaling,
  mirror,
  frames,
  mosaic: mosaicSuite,
  'ready-made': readyMade,
};
