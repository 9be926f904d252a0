import { addMotionStage, setDelta } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createMovers, expectClose } from './support.ts';

const G = 9.81;

/** In a box from 0 to 2 high. */
function drop(heights, speeds, bounce) {
  const movers = createMovers(
    heights.map((height) => [0, height]),
    { velocity: speeds.map((speed) => [0, speed]) },
  );
  const { world, particles, values } = movers;
  addMotionStage(world, { particles, gravity: [0, -G], box: [2, 2], center: [0, 1], bounce });
  /** How high each would fly without a ceiling. Its velocity is that of half a step ago. */
  const peaks = (step) => {
    const velocities = values('velocity');
    return values('position').map(([, y], k) => y + (velocities[k][1] - (G * step) / 2) ** 2 / (2 * G));
  };
  return { ...movers, peaks };
}

test.each([30, 60, 144])('a full bounce in a box keeps its height for 6 s at %i frames a second', async (rate) => {
  const { world, run, peaks } = drop([1, 0.3, 1], [0, 0, 7], 1);
  setDelta(world, 1 / rate);
  const before = peaks(1 / rate);
  await run(6 * rate);
  expectClose(peaks(1 / rate), before, 0.002);
});

test('half a bounce reaches a quarter of the height, and ends at rest', async () => {
  const { run, peaks, values } = drop([1], [0], 0.5);
  await run(35);
  expectClose(peaks(1 / 60), [0.25], 0.001);
  await run(90);
  expectClose([values('position'), values('velocity')], [0, 0, 0, 0]);
});

test.each([0.05, 0.25, 5])('a frame of %f s adds no energy to anything in a box', async (delta) => {
  const heights = Array.from({ length: 200 }, (_, k) => (k % 20) / 10);
  const speeds = heights.map((_, k) => 2 * Math.floor(k / 20) - 8);
  const { world, run, peaks } = drop(heights, speeds, 1);
  await run(10);
  const before = peaks(1 / 60);
  setDelta(world, delta);
  await run();
  expect(Math.max(...peaks(1 / 60).map((peak, k) => peak - before[k]))).toBeLessThan(1e-3);
});
