import { addEntity } from 'bitecs';
import { addCollider, addGrid, setDelta, setPose } from 'tessera-ecs';
import { expect } from 'vitest';
import { createCloud, runFrames, write } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

/** A world at 60 frames a second, with a set that has `velocity` and these first values. */
export function createMovers(points, values = {}, types = {}, world = createGpuWorld()) {
  setDelta(world, 1 / 60);
  const cloud = createCloud(world, points, { velocity: `vec${points[0].length}f`, ...types });
  for (const [name, list] of Object.entries(values)) {
    for (const [k, eid] of cloud.ids.entries()) write(cloud[name], eid, list[k]);
  }
  return { ...cloud, world, run: (frames = 1) => runFrames(world, frames) };
}

export function expectClose(found, expected, tolerance = 1e-4) {
  const [a, b] = [found, expected].map((values) => [values].flat(3));
  expect(a.map((value, k) => (Math.abs(value - b[k]) <= tolerance ? b[k] : value))).toEqual(b);
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const meanVector = (vectors) => vectors[0].map((_, axis) => mean(vectors.map((vector) => vector[axis])));

export const gap = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

export const speedOf = (velocity) => Math.hypot(...velocity);

/** The centres of a block of cells, whose lowest corner is the origin. */
export const block = (counts, spacing) =>
  counts.reduce(
    (points, count) =>
      points.flatMap((point) => Array.from({ length: count }, (_, k) => [...point, (k + 0.5) * spacing])),
    [[]],
  );

/** A grid that is also a tank, with its lowest corner at the origin. Few cells keep software rendering quick. */
export function addTank(world, size, cellSize) {
  const grid = addGrid(world, addEntity(world), { size, cellSize, deterministic: true });
  setPose(world, grid, { position: [size[0] / 2, size[1] / 2, (size[2] ?? 0) / 2] });
  return addCollider(world, grid, { shape: { box: size }, inside: true });
}
