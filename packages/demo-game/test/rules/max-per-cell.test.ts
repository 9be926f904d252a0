import { query } from 'bitecs';
import { getGridStats } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { addCappedCloud, BOX, createCloud } from '../../src/rules/max-per-cell.ts';
import { cellFinder, createGpuWorld, seededRandom, step, vectorOf } from './support.ts';

const cloud = createCloud(seededRandom(1));

/** Checks each cell in ten frames, and returns who was stored in each frame. */
async function checkCells(cap) {
  const world = createGpuWorld();
  addCappedCloud(world, cloud, [-75, 0, 0], 2);
  const { grid, particles, Position, Stored } = addCappedCloud(world, cloud, [75, 0, 0], cap);
  const members = [...query(world, [Stored])];
  const cellOf = cellFinder(world, grid, BOX);
  const countByCell = (eids) => {
    const counts = {};
    for (const cell of eids.map((eid) => cellOf(vectorOf(Position, eid)))) counts[cell] = (counts[cell] ?? 0) + 1;
    return counts;
  };

  const winners = [];
  for (let frame = 0; frame < 10; frame++) {
    await step(world, 1.7);
    const stored = members.filter((eid) => Stored[eid]);
    const allowed = Object.entries(countByCell(members)).map(([cell, count]) => [cell, Math.min(count, cap)]);
    expect(countByCell(stored)).toEqual(Object.fromEntries(allowed));
    const overflow = cloud.length - stored.length;
    expect(getGridStats(world, grid, particles)).toMatchObject({ stored: stored.length, overflow, outside: 0 });
    winners.push(stored);
  }
  return winners;
}

test.each([1, 6])(
  'at a cap of %i each cell stores the lesser of its count and the cap, and the winners change',
  async (cap) => {
    expect(new Set((await checkCells(cap)).map(String)).size).toBe(10);
  },
);

test('at a cap of 25 the whole cloud gets in', async () => {
  expect((await checkCells(25)).map((stored) => stored.length)).toEqual(Array(10).fill(cloud.length));
});
