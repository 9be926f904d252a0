import { addEntity } from 'bitecs';
import { emitBurst, getPoolStats, setPose } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { addSparks } from '../../src/rules/sparks.ts';
import { createGpuWorld, step } from './support.ts';

test('each spark counts once on the balloon in its way and on no other, and then burns out', async () => {
  const world = createGpuWorld();
  const nozzle = addEntity(world);
  const { sparks, Hits, addBalloon, hitSystem } = addSparks(world, nozzle, 500);
  setPose(world, nozzle, { position: [0, 9, 0] });
  const [below, aside] = [addBalloon([0, 8.6, 0]), addBalloon([2, 9, 0])];
  emitBurst(world, nozzle, 300);
  async function run(frames, seconds) {
    for (let frame = 0; frame < frames; frame++) {
      await step(world, seconds);
      hitSystem(world);
    }
    return [Hits[below], Hits[aside], getPoolStats(world, sparks).alive];
  }
  expect(await run(12, 1 / 60)).toEqual([300, 0, 300]);
  expect((await run(1, 2))[2]).toBe(0);
});
