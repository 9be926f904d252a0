import { expect, test } from 'vitest';
import { planBuckets, shapeGrid } from '../../src/internal.ts';

test.each([
  [{ size: [6, 4, 2], cells: [3, 8, 1] }, [3, 8, 1], [2, 0.5, 2]],
  [{ size: [10, 4, 1], maxAxis: 4 }, [4, 2, 1], [2.5, 2.5, 2.5]],
  [{ size: [0.3, 0.35, 0.7], cellSize: 0.1 }, [3, 4, 7], [0.1, 0.1, 0.1]],
  [{ size: [5, 2], cellSize: 2 }, [3, 1, 1], [2, 2, Infinity]],
])('a grid of %j has %j cells of %j', (options, cells, cellSize) => {
  expect(shapeGrid('test', options)).toMatchObject({ cells, cellSize });
});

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
