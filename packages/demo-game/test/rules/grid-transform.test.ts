import { query } from 'bitecs';
import { setGrid } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { addGridTransform, FIRST_GRID } from '../../src/rules/grid-transform.ts';
import { cellFinder, createGpuWorld, step, vectorOf } from './support.ts';

test.each([
  ['as the scene starts', FIRST_GRID],
  ['about a corner, with maxAxis', { size: [90, 40, 70], pivot: [0, 0, 1], maxAxis: 4 }],
  [
    'off centre, with a cellSize that does not divide it',
    { size: [100, 55, 31], pivot: [0.2, 0.9, 0.5], cellSize: 24 },
  ],
])('exactly the particles inside the turning grid grow: %s', async (_, options) => {
  const world = createGpuWorld();
  const { grid, wander, Position, Growth } = addGridTransform(world);
  setGrid(world, grid, options);
  const points = [...query(world, [Growth])];
  const selections = new Set();

  for (let frame = 0; frame < 4; frame++) {
    wander(1);
    await step(world, 1);
    const cellOf = cellFinder(world, grid, options);
    const expected = points.map((eid) => Number(cellOf(vectorOf(Position, eid)) !== undefined));
    expect(points.map((eid) => Number(Growth[eid].toFixed(6)))).toEqual(expected);
    selections.add(expected.join(''));
  }
  expect(selections.size).toBe(4);
});
