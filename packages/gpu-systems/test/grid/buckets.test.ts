import { shapeGrid } from '@tessera-ecs/core/internal';
import { expect, test } from 'vitest';
import { planBuckets } from '../../src/grid/buckets.ts';

test.each([
  [10, false],
  [100_000, false],
  [3_000_000, false],
  [100_000, true],
])(
  'the hash for %i particles (flat: %s) gives every cell of its widest window buckets of its own',
  (particles, flat) => {
    const {
      count,
      split,
      strides,
      distinctWithin: width,
    } = planBuckets(shapeGrid('test', { cellSize: 1, flat }), particles);
    const cells = width ** (flat ? 2 : 3);
    const bucketOf = (cell) =>
      ((cell % width) * split +
        (Math.floor(cell / width) % width) * strides[0] +
        Math.floor(cell / width ** 2) * strides[1]) %
      count;
    expect(new Set(Array.from({ length: cells }, (_, cell) => bucketOf(cell))).size).toBe(cells);
    expect(cells * split).toBeGreaterThan(count / 4);
  },
);
