import { addEntity, removeEntity, type World } from 'bitecs';
import {
  addGrid,
  addMotion,
  addStage,
  createPool,
  type Particles,
  removeParticles,
  removeStage,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { runFrame, timeFrame } from './lab.ts';

const NEIGHBORS = 32;
const CHECKED_POINTS = 8;

/**
 * Random points in a unit cube. Each frame fills a grid, from the last frame's order as in a game, and each point
 * counts and weighs its neighbours.
 */
export function addDensity(world: World, count: number) {
  const points = new Float32Array(count * 3).map(() => Math.random() - 0.5);
  const radius = Math.cbrt(NEIGHBORS / count / ((4 / 3) * Math.PI));
  const particles = createPool(world, { capacity: count, attributes: { position: 'vec3f', density: 'vec2f' } });
  spawnParticles(world, particles, { position: points });

  const grid = addGrid(world, addEntity(world), { size: [1.001, 1.001, 1.001], cellSize: radius });
  // Were nothing to move, the grid would be filled only once.
  addMotion(world, grid, { velocity: [1e-12, 0, 0] });
  const stage = addStage(world, {
    name: 'density',
    particles,
    grid,
    neighbors: { radius },
    writes: ['density'],
    wgsl: /* wgsl */ `
      me.density = vec2f();
      for (other in neighbors) {
        let closeness = 1 - dot(other.offset, other.offset) * (1 / (neighborRadius * neighborRadius));
        me.density += vec2f(1, closeness * closeness * closeness);
      }
    `,
  });
  return { points, radius, particles, grid, stage };
}

/** The least and the most neighbours that rounding allows, and their weight. */
function bruteForce(
  points: Float32Array,
  index: number,
  radius: number,
): [least: number, most: number, weight: number] {
  const [x, y, z] = points.subarray(index * 3);
  let [least, most, weight] = [0, 0, 0];
  for (let k = 0; k < points.length; k += 3) {
    const closeness = 1 - ((points[k] - x) ** 2 + (points[k + 1] - y) ** 2 + (points[k + 2] - z) ** 2) / radius ** 2;
    if (closeness < -1e-4 || k === index * 3) continue;
    most++;
    least += Number(closeness > 1e-4);
    weight += closeness ** 3;
  }
  return [least, most, weight];
}

/** Throws unless some points, from all over the list, have the density that the CPU works out. */
export async function checkDensity(
  world: World,
  particles: Particles,
  points: Float32Array,
  radius: number,
): Promise<void> {
  const probe = addStage(world, {
    name: 'probe',
    particles,
    params: { stride: { type: 'i32', value: Math.ceil(points.length / 3 / CHECKED_POINTS) } },
    events: { reading: { values: { index: 'i32', density: 'vec2f' } } },
    wgsl: 'if (me.index % params.stride == 0) { emitReading(me.index, me.density); }',
  });
  await runFrame(world);
  const { events } = takeEvents(world, probe, 'reading');
  removeStage(world, probe);
  if (events.length !== CHECKED_POINTS)
    throw new Error(`The GPU reported ${events.length} of ${CHECKED_POINTS} points.`);
  for (const { index, density } of events) {
    const [least, most, weight] = bruteForce(points, index, radius);
    if (density[0] >= least && density[0] <= most && Math.abs(density[1] - weight) < 1e-3) continue;
    throw new Error(`The GPU gave point ${index} a density of ${density}, where the CPU gives ${[most, weight]}.`);
  }
}

/** The milliseconds of one frame of Density, whose result is checked first. `prepare` runs just before the timing. */
export async function timeDensity(world: World, count: number, prepare: () => Promise<void>): Promise<number> {
  const { points, radius, particles, grid } = addDensity(world, count);
  try {
    await checkDensity(world, particles, points, radius);
    await prepare();
    return await timeFrame(world);
  } finally {
    removeParticles(world, particles);
    removeEntity(world, grid);
  }
}
