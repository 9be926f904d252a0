import { query } from 'bitecs';
import { expect, test } from 'vitest';
import { addColorCopy } from '../../src/rules/color-copy.ts';
import { cellFinder, createGpuWorld, seededRandom, step, vectorOf } from './support.ts';

test("a small particle takes the colour of its cell's closest big one, and keeps its own where there is none", async () => {
  const world = createGpuWorld();
  const { grid, Big, Position, Color, Closest } = addColorCopy(world, seededRandom(1), 2000);
  const [bigs, smalls] = [Big, Closest].map((component) => [...query(world, [component])]);
  const cellOf = cellFinder(world, grid, { size: [150, 150, 150], cellSize: 75 });
  const place = (eid) => vectorOf(Position, eid);
  const gap = (a, b) => Math.hypot(...place(a).map((value, axis) => value - place(b)[axis]));
  const seen = new Set();

  for (let frame = 0; frame < 6; frame++) {
    const before = smalls.map((eid) => vectorOf(Color, eid));
    await step(world, 1.5);
    const expected = smalls.map((eid, k) => {
      const mates = bigs.filter((big) => cellOf(place(big)) === cellOf(place(eid)));
      const [closest] = mates.sort((a, b) => gap(a, eid) - gap(b, eid));
      seen.add(Math.min(mates.length, 2));
      return { color: closest ? vectorOf(Color, closest) : before[k], hasNone: !closest };
    });
    expect(smalls.map((eid) => ({ color: vectorOf(Color, eid), hasNone: Closest[eid] === -1 }))).toEqual(expected);
  }
  // Cells with no big particle, with one and with several all came up.
  expect(seen).toEqual(new Set([0, 1, 2]));
});
