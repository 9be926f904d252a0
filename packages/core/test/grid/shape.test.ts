import { expect, test } from 'vitest';
import { shapeGrid } from '../../src/internal.ts';

test.each([
  [{ size: [6, 4, 2], cells: [3, 8, 1] }, [3, 8, 1], [2, 0.5, 2]],
  [{ size: [10, 4, 1], maxAxis: 4 }, [4, 2, 1], [2.5, 2.5, 2.5]],
  [{ size: [0.3, 0.35, 0.7], cellSize: 0.1 }, [3, 4, 7], [0.1, 0.1, 0.1]],
  [{ size: [5, 2], cellSize: 2 }, [3, 1, 1], [2, 2, Infinity]],
])('a grid of %j has %j cells of %j', (options, cells, cellSize) => {
  expect(shapeGrid('test', options)).toMatchObject({ cells, cellSize });
});
