import { currentShape, gridOf, readPose, referenceCell, referenceOffset } from '@tessera-ecs/core/internal';
import { addStage, takeEvents } from 'tessera-ecs';
import { expect } from 'vitest';
import { runFrames } from './cloud.ts';

/** The CPU reference for a grid as it is now. */
export function referenceOf(world, grid) {
  const shape = currentShape(gridOf('grid', world, grid));
  const pose = readPose(world, grid);
  const in3d = ([x, y, z = 0]) => [x, y, z];
  return {
    shape,
    cell: (point) => referenceCell(shape, pose, in3d(point)),
    offset: (from, to) => referenceOffset(shape, pose, in3d(from), in3d(to)),
  };
}

/** Adds a stage that reports every neighbour. The function that it returns runs a frame and gives them. */
export function watchPairs(world, grid, cloud, search, others = cloud) {
  const offset = cloud.particles.attributes.position;
  const stage = addStage(world, {
    name: 'report pairs',
    particles: cloud.particles,
    grid,
    neighbors: { of: others.particles, ...search },
    events: { pair: { other: others.particles, values: { offset, distance: 'f32' }, capacity: 1 << 17 } },
    wgsl: 'for (other in neighbors) { emitPair(other.entity, other.offset, other.distance); }',
  });
  const find = async () => {
    await runFrames(world);
    const { events, lost } = takeEvents(world, stage, 'pair');
    expect(lost).toBe(0);
    return events;
  };
  return Object.assign(find, { stage });
}

/** Pairs that are this close to the radius, as a share of the numbers involved, may fall either way in `f32`. */
const ROUNDING = 4 * 2 ** -23;

/** Checks found pairs against a search of all pairs. Returns how many there were. */
export function expectBruteForce(world, grid, pairs, radius, cloud, others = cloud) {
  const reference = referenceOf(world, grid);
  const found = new Map(pairs.map((pair) => [`${pair.entity} ${pair.other}`, pair]));
  expect(found.size, 'each pair comes once').toBe(pairs.length);
  const wrapped =
    reference.shape.space === 'periodic' ? 4 * Math.max(...reference.shape.size.filter(Number.isFinite)) : 0;
  const tolerance = (radius + wrapped) * ROUNDING;
  const isStored = others.points.map((point) => reference.cell(point) !== undefined);
  const faults = [];
  for (const [i, from] of cloud.points.entries()) {
    for (const [j, to] of others.points.entries()) {
      const offset = reference.offset(from, to);
      const distance = Math.hypot(...offset);
      const isFindable = isStored[j] && cloud.ids[i] !== others.ids[j];
      if (!isFindable || !(distance <= radius + tolerance)) continue;
      const key = `${cloud.ids[i]} ${others.ids[j]}`;
      const pair = found.get(key);
      found.delete(key);
      if (!pair && distance < radius - tolerance) faults.push(`missed ${key} at ${distance}`);
      // Half way round a periodic box, either way is the short one.
      const isOff = (value, axis) =>
        Math.abs(value - offset[axis]) > tolerance && !(wrapped && radius * 2 >= Math.min(...reference.shape.size));
      if (pair && (Math.abs(pair.distance - distance) > tolerance || pair.offset.some(isOff)))
        faults.push(`wrong offset for ${key}`);
    }
  }
  expect([...faults, ...[...found.keys()].map((key) => `extra ${key}`)].slice(0, 5)).toEqual([]);
  return pairs.length;
}
