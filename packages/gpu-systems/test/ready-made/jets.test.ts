import { addEntity } from 'bitecs';
import { addCollisionStage, addFluidStage, addGrid } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { block, createMovers, expectClose, meanVector } from './support.ts';

/** Two rods that meet head on at 10 m/s each, from a gap that decides which substep they touch in. */
async function collide(addSolver, { across, spacing, gap, frames }) {
  const rod = block([4, across, across], spacing);
  const sides = [...rod.map(() => -1), ...rod.map(() => 1)];
  const points = [...rod, ...rod].map(([x, y, z], k) => [sides[k] * (x + gap / 2), y, z]);
  const velocity = sides.map((side) => [-10 * side, 0, 0]);
  const { world, particles, run, values } = createMovers(points, { velocity }, { density: 'f32' });
  const grid = addGrid(world, addEntity(world), { size: [4, 4, 4], cellSize: 0.4 });
  addSolver(world, { particles, grid, gravity: [0, 0, 0] });
  await run(frames);
  expectClose(meanVector(values('velocity')), [0, 0, 0], 1e-3);
  return values('position').map(([x], k) => x * sides[k]);
}

const GAPS = Array.from({ length: 8 }, (_, substep) => 0.2 + (substep * 20) / 480 + substep * 0.004);

test('no sphere of two jets that meet at 10 m/s passes one of the other, whenever in a step they touch', async () => {
  for (const spacing of [0.1, 0.15]) {
    for (const gap of GAPS) {
      const onOwnSide = await collide(addCollisionStage, { across: 1, spacing, gap, frames: 4 });
      expect(Math.min(...onOwnSide)).toBeGreaterThan(0);
    }
  }
});

test('nor does any drop of two jets of water', async () => {
  for (const gap of GAPS) {
    const onOwnSide = await collide(addFluidStage, { across: 3, spacing: 0.1, gap, frames: 3 });
    expect(Math.min(...onOwnSide)).toBeGreaterThan(0);
  }
});

test.each([30, 40, 45])(
  'a sphere at %d m/s knocks one at rest ahead of it, in whichever substep they meet',
  async (speed) => {
    const lanes = Array.from({ length: 20 }, (_, lane) => lane);
    const points = lanes.flatMap((lane) => [
      [-0.3 - (lane * speed) / 4800, lane, 0],
      [0, lane, 0],
    ]);
    const velocity = points.map(([x]) => [x < 0 ? speed : 0, 0, 0]);
    const { world, particles, run, values } = createMovers(points, { velocity });
    addCollisionStage(world, {
      particles,
      grid: addGrid(world, addEntity(world), { cellSize: 0.4 }),
      gravity: [0, 0, 0],
    });
    await run(3);
    const places = values('position').map(([x]) => x);
    expect(lanes.filter((lane) => places[2 * lane] > places[2 * lane + 1])).toEqual([]);
  },
);
