import type { Suite } from './harness.ts';
import { mosaicSuite } from './mosaic.ts';

export const suites: Record<string, Suite> = { mosaic: mosaicSuite };
