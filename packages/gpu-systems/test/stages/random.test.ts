import { addStage } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { createLog } from './log.ts';

test('random numbers are even, differ by particle, call and frame, and repeat for a seed', async () => {
  const draw = async (seed) => {
    const world = createGpuWorld();
    const cloud = createCloud(world, randomPoints(1, 2000, 1), { drawn: 'vec4f' });
    const wgsl = 'me.drawn = vec4f(random(), random3().z, me.drawn.x, length(randomDirection()));';
    addStage(world, { name: 'draw', particles: cloud.particles, writes: ['drawn'], seed, wgsl });
    await runFrames(world, 2);
    expect(cloud.values('drawn').filter((drawn) => Math.abs(drawn[3] - 1) > 1e-3)).toEqual([]);
    return cloud.values('drawn').flatMap((drawn) => drawn.slice(0, 3));
  };
  const [first, again, other] = [await draw(1), await draw(1), await draw(2)];
  expect(again).toEqual(first);
  expect(new Set([...first, ...other]).size).toBeGreaterThan(11_980);
  const tenths = Array.from(
    { length: 10 },
    (_, tenth) => first.filter((value) => Math.floor(value * 10) === tenth).length,
  );
  expect(tenths.filter((count) => Math.abs(count - 600) > 90)).toEqual([]);
});

test('two stages without a seed draw different numbers', async () => {
  const { add, valueAfterFrame } = createLog({ drawn: 'vec2f' });
  for (const axis of 'xy') add(`me.drawn.${axis} = random();`, { name: `shake ${axis}` });
  expect(new Set([0, ...(await valueAfterFrame('drawn'))]).size).toBe(3);
});
