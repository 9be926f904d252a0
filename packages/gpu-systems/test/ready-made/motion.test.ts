import { addMotionStage, setDelta } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createMovers, expectClose } from './support.ts';

test('a fall under drag follows the exact curve at any frame rate, up to a speed limit that can be changed', async () => {
  const { world, particles, run, values } = createMovers([[0, 0, 0]], { velocity: [[3, 0, 0]] });
  const motion = addMotionStage(world, { particles, gravity: [0, -10, 0], drag: 0.5 });
  const exact = (seconds) => [3 * Math.exp(-seconds / 2), -20 * (1 - Math.exp(-seconds / 2)), 0];
  await run(60);
  expectClose(values('velocity'), exact(1), 2e-3);
  setDelta(world, 5);
  await run();
  expectClose(values('velocity'), exact(6), 2e-3);

  motion.params.maxSpeed = 2;
  await run();
  expectClose(Math.hypot(...values('velocity')[0]), 2);
});

test.each([
  ['bounce', { bounce: 0.5 }, [11.5, 0.5], [-1.5, 0.5]],
  ['wrap', {}, [9, 0.5], [3, 0.5]],
])('particles %s at the faces of a box, and stay in it through a long pause', async (edges, more, place, velocity) => {
  const movers = createMovers([[10, 0]], { velocity: [[3, 0.5]] });
  const { world, particles, run, values } = movers;
  addMotionStage(world, { particles, box: [4, 4], center: [10, 0], edges, ...more });
  setDelta(world, 1);
  await run();
  expectClose([values('position'), values('velocity')], [place, velocity]);

  setDelta(world, 50);
  await run();
  const [[x, y]] = values('position');
  expect(Math.max(Math.abs(x - 10), Math.abs(y))).toBeLessThanOrEqual(2);
});
