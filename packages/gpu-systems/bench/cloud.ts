import { addComponent, addEntity, createWorld, type EntityId, removeComponent, type World } from 'bitecs';
import {
  type AttributeType,
  addStage,
  attachDevice,
  createAttribute,
  createParticles,
  createPool,
  getStageTime,
  type Particles,
  removeStage,
  type Stage,
  type StageGroup,
  setDelta,
  settle,
  spawnParticles,
  takeEvents,
  tesseraSystem,
  timeStages,
} from 'tessera-ecs';
import { seededRandom } from '../test/support/random.ts';
import { device, heat, isSoftware, median } from './harness.ts';

export const MILLION = isSoftware ? 1 << 12 : 1 << 20;

export function createBenchWorld(): World {
  const world = createWorld();
  attachDevice(world, device);
  setDelta(world, 1 / 60);
  return world;
}

export function addEntities(world: World, count: number, components: object[]): EntityId[] {
  return Array.from({ length: count }, () => {
    const eid = addEntity(world);
    for (const component of components) addComponent(world, eid, component);
    return eid;
  });
}

/** Flat `x y z`, spread evenly over a unit cube about the origin, in random order. */
export function uniformPoints(count: number): Float32Array {
  const random = seededRandom(1);
  return new Float32Array(count * 3).map(() => random() - 0.5);
}

/** The radius within which points of this density have so many neighbours. */
export const radiusFor = (perVolume: number, neighbors = 32): number =>
  Math.cbrt((neighbors * 3) / (4 * Math.PI * perVolume));

export interface Cloud {
  particles: Particles;
  /** Changes the members without changing what they are, so that the next filling cannot start from the last. */
  renew(): void;
}

/** Entities up to a million, and a pool above. */
export function addCloud(world: World, points: Float32Array, others: Record<string, AttributeType> = {}): Cloud {
  const count = points.length / 3;
  if (count > MILLION) {
    const pool = createPool(world, { capacity: count, attributes: { position: 'vec3f', ...others } });
    spawnParticles(world, pool, { position: points });
    // The pool is full, and only the GPU knows that it refuses this one.
    return { particles: pool, renew: () => spawnParticles(world, pool, { position: [0, 0, 0] }) };
  }
  const Position = createAttribute('vec3f', count + 16);
  const ids = addEntities(world, count, [Position]);
  for (const [k, eid] of ids.entries()) {
    [Position.x[eid], Position.y[eid], Position.z[eid]] = points.subarray(k * 3, k * 3 + 3);
  }
  const renew = (): void => {
    removeComponent(world, ids[0], Position);
    addComponent(world, ids[0], Position);
  };
  return { particles: createParticles(world, { simulate: { position: Position, ...others } }), renew };
}

export async function runFrame(world: World): Promise<void> {
  await settle(tesseraSystem(world));
}

/** The values of a WGSL `vec4f` for 24 of the particles, each with its place in the list of points. */
export async function sample(
  world: World,
  particles: Particles,
  count: number,
  value: string,
): Promise<{ index: number; value: number[] }[]> {
  const stage = addStage(world, {
    name: 'sample',
    particles,
    events: { sample: { values: { index: 'i32', value: 'vec4f' } } },
    wgsl: `if (me.index % ${Math.ceil(count / 24)} == 0) { emitSample(me.index, ${value}); }`,
  });
  await runFrame(world);
  const { events } = takeEvents(world, stage, 'sample');
  removeStage(world, stage);
  if (events.length !== 24) throw new Error(`The GPU gave ${events.length} samples of 24.`);
  return events;
}

/** The offsets from one point to each other within the radius, by brute force. */
export function offsetsWithin(points: Float32Array, index: number, radius: number): number[][] {
  const [x, y, z] = points.subarray(index * 3);
  const offsets: number[][] = [];
  for (let k = 0; k < points.length; k += 3) {
    const [dx, dy, dz] = [points[k] - x, points[k + 1] - y, points[k + 2] - z];
    if (dx * dx + dy * dy + dz * dz < radius * radius && k !== index * 3) offsets.push([dx, dy, dz]);
  }
  return offsets;
}

export function checkClose(work: string, found: number[], expected: number[], tolerance: number): void {
  if (expected.every((value, k) => Math.abs(found[k] - value) <= tolerance)) return;
  throw new Error(`${work} gave ${found.join(', ')}, where the CPU gives ${expected.join(', ')}.`);
}

/** The median GPU time of a stage, a group or the whole world over some frames, on a card that has just been heated. */
export async function timeStage(
  world: World,
  stage?: Stage | StageGroup,
  { frames = isSoftware ? 1 : 31, beforeFrame = (): void => {} } = {},
): Promise<number> {
  timeStages(world);
  await heat();
  const times: number[] = [];
  while (times.length < frames) {
    beforeFrame();
    // A card that waits between frames this short can doze off in the middle of the series.
    await heat(1);
    await runFrame(world);
    times.push(getStageTime(world, stage) as number);
  }
  timeStages(world, false);
  return median(times);
}
