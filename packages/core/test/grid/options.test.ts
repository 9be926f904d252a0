import { addEntity, createWorld } from 'bitecs';
import { addGrid, setGrid } from 'tessera-ecs/core';
import { expect, test } from 'vitest';

test.each([
  [{ size: [1, 1, 1] }, /got no resolution. Give exactly one of cells, maxAxis and cellSize/],
  [{ size: [1, 1, 1], cells: [1, 1, 1], cellSize: 1 }, /got cells and cellSize. Give exactly one/],
  ...[-1, Number.NaN, Infinity].flatMap((bad) => [
    [{ size: [1, bad, 1], cellSize: 1 }, /size is .*each a finite number above 0/],
    [{ cellSize: bad }, /cellSize is .*finite number above 0/],
    [{ size: [1, 1, 1], cells: [1, 1, bad] }, /cells is .*whole number of 1 or more/],
    [{ size: [1, 1, 1], maxAxis: bad }, /maxAxis is .*whole number/],
    [{ cellSize: 1, maxPerCell: bad }, /maxPerCell is .*whole number/],
  ]),
  [{ maxAxis: 4 }, /endless. Give a size, or use cellSize/],
  [{ cellSize: 1, periodic: true }, /periodic needs faces.*size/],
  [{ size: [1, 1, 1], cellSize: 1, pivot: [2, 0, 0] }, /pivot is .*from 0 to 1/],
  [{ size: [1, 1, 1], cellSize: 1e-4 }, /10000 × 10000 × 10000 cells, and the limit is 67108864/],
  [{ cellsize: 1 }, /no option "cellsize".*"cellSize"/],
])('addGrid refuses options %#, and changes nothing', (options, message) => {
  const world = createWorld();
  const eid = addEntity(world);
  expect(() => addGrid(world, eid, options)).toThrow(message);
  expect(() => setGrid(world, eid, {})).toThrow(/no grid/);
});
