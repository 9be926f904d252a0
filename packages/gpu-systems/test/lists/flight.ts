import { addEntity } from 'bitecs';
import { addGrid, addStage, addStageGroup, neighborLists, setDelta } from 'tessera-ecs';
import { createMovers } from '../ready-made/support.ts';
import { randomPoints } from '../support/cloud.ts';
import { referenceOf } from '../support/pairs.ts';
import { seededRandom } from '../support/random.ts';

export const STEPS = 4;
export const BOX = { size: [12, 12, 12], cellSize: 1 };

/** Coordinates and speeds that are sixty-fourths stay exact in `f32`, however they are summed. */
const coarse = (points) => points.map((point) => point.map((value) => Math.round(value * 64) / 64));

export const MOVE = 'me.position += me.velocity * time.delta;';
export const COUNT = 'for (other in neighbors) { me.met += other.tag; }';

/** Particles that fly for four seconds a frame, and after each sum the tags of their neighbours. */
export function createFlight({
  grid: shape = BOX,
  axes = 3,
  speed = 0.5,
  sizes,
  world,
  wgsl = COUNT,
  more,
  ...options
} = {}) {
  const flat = (points) => coarse(points).map((point) => point.slice(0, axes));
  const points = flat(randomPoints(1, 300, axes === 2 ? 8 : 5));
  const velocity = flat(randomPoints(2, 300, speed));
  const random = seededRandom(3);
  const tag = points.map(() => 1 + Math.floor(random() * 1000));
  const size = points.map((_, k) => sizes?.(k, random) ?? 0);
  const cloud = createMovers(points, { velocity, tag, size }, { tag: 'u32', met: 'u32', size: 'f32' }, world);
  const { particles } = cloud;
  setDelta(cloud.world, STEPS);
  const grid = addGrid(cloud.world, addEntity(cloud.world), shape);
  const settings = { radius: 1.001, carries: ['velocity'], size: sizes && 'size', ...options };
  const lists = neighborLists(cloud.world, { particles, grid, ...settings });
  const group = addStageGroup(cloud.world, { name: 'flight', substeps: STEPS, lists });
  addStage(cloud.world, { name: 'move', particles, group, writes: ['position'], wgsl: MOVE });
  const count = addStage(cloud.world, { name: 'count', particles, group, grid, writes: ['met'], wgsl, ...more });

  const at = (time) => points.map((point, k) => point.map((value, axis) => value + velocity[k][axis] * time));
  const expected = (times = [1, 2, 3, 4], radius = settings.radius) => {
    const { offset } = referenceOf(cloud.world, grid);
    const met = points.map(() => 0);
    for (const now of times.map(at)) {
      for (const [i, from] of now.entries()) {
        for (const [j, to] of now.entries()) {
          if (i !== j && Math.hypot(...offset(from, to)) < radius + size[i] + size[j]) met[i] += tag[j];
        }
      }
    }
    return met;
  };
  return { ...cloud, grid, group, count, at, expected, tags: tag, met: () => cloud.values('met').flat() };
}
