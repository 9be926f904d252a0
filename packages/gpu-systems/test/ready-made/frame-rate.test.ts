import {
  addCollisionStage,
  addFlockStage,
  addFluidStage,
  addMotionStage,
  addStageGroup,
  setDelta,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { randomPoints } from '../support/cloud.ts';
import { addTank, block, createMovers, speedOf } from './support.ts';

const SOLVERS = {
  collisions: (world, options) => addCollisionStage(world, { ...options, substeps: 4 }),
  fluid: (world, options) => addFluidStage(world, { ...options, substeps: 4 }),
  flock(world, { particles, grid }) {
    const group = addStageGroup(world, { name: 'flock', fixedStep: 1 / 60 });
    addFlockStage(world, { particles, grid, group, radius: 0.2 });
    addMotionStage(world, { particles, group, box: [1, 1], center: [0.5, 0.5] });
    return group;
  },
};

async function play(kind, rate) {
  const points = block([6, 6], 0.1);
  const velocity = randomPoints(1, points.length, 2).map(([x, y]) => [x, y]);
  const movers = createMovers(points, { velocity }, { density: 'f32' });
  const { world, particles } = movers;
  const group = SOLVERS[kind](world, { particles, grid: addTank(world, [1, 1], 0.2) });
  setDelta(world, 1 / rate);
  while (group.steps < 10) tesseraSystem(world);
  await movers.run(0);
  return { ...movers, group, state: [group.steps, movers.values('position'), movers.values('velocity')] };
}

for (const kind of Object.keys(SOLVERS)) {
  describe(kind, () => {
    test('ten steps give the same bits at 30, 60 and 144 frames a second, and a pause blows nothing up', async () => {
      const { world, state, group, points, run, values } = await play(kind, 60);
      expect(state[1]).not.toEqual(points.map((point) => point.map(Math.fround)));
      expect((await play(kind, 30)).state).toEqual(state);
      expect((await play(kind, 144)).state).toEqual(state);

      setDelta(world, 5);
      await run();
      expect(group.steps).toBe(14);
      expect(
        values('position')
          .flat()
          .every((value) => value >= 0 && value <= 1),
      ).toBe(true);
      expect(Math.max(...values('velocity').map(speedOf))).toBeLessThan(4);
    });
  });
}
