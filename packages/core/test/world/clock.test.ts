import { readClock } from '@tessera-ecs/core/internal';
import { createWorld, pipe } from 'bitecs';
import { poseSystem, setDelta } from 'tessera-ecs/core';
import { expect, test } from 'vitest';

test('a frame length holds until it is set again, and only for coming frames', () => {
  const world = createWorld();
  setDelta(world, 0.25);
  expect(pipe(poseSystem, poseSystem)(world)).toBe(world);
  setDelta(world, 2);
  expect(readClock(world)).toMatchObject({ delta: 0.25, elapsed: 0.5, frame: 1 });
  poseSystem(world);
  expect(readClock(world)).toMatchObject({ delta: 2, elapsed: 2.5, frame: 2 });
});

test('a frame of no length still counts', () => {
  const world = createWorld();
  setDelta(world, 0);
  expect(readClock(poseSystem(world))).toMatchObject({ delta: 0, elapsed: 0, frame: 0 });
});

test("a frame before setDelta is an error, whatever the game's own world holds or another world was told", () => {
  setDelta(createWorld(), 1);
  const world = createWorld({ time: { delta: 16 } });
  expect(() => poseSystem(world)).toThrow(/Call setDelta\(world, seconds\)/);
  expect(() => readClock(world)).toThrow(/clock has not started/);
});

test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, '1', undefined])('setDelta refuses %o', (seconds) => {
  const world = createWorld();
  setDelta(world, 3);
  expect(() => setDelta(world, seconds)).toThrow(/setDelta: .* Give a finite number of 0 or more/);
  expect(readClock(poseSystem(world)).delta).toBe(3);
});
