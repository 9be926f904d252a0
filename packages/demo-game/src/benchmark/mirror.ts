import { addComponents, addEntity, type EntityId, type World } from 'bitecs';
import {
  addStage,
  createAttribute,
  createParticles,
  findTotals,
  mirrorSystem,
  poseSystem,
  readBackSystem,
  removeParticles,
  settle,
  stageSystem,
  tesseraSystem,
} from 'tessera-ecs';
import type { Vectors } from '../rules/spawn.ts';
import { collect, createLabWorld, millisecondsOf, runFrame } from './lab.ts';

type Moved = { position: Vectors; velocity: Vectors };

async function medianOf(sample: () => Promise<number>): Promise<number> {
  const times = await collect(11, 300, sample);
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** Only `work` is timed. `rest` lets the GPU catch up, as it would between frames. */
const timeWork = (work: () => unknown, rest: () => Promise<unknown>): Promise<number> =>
  medianOf(async () => {
    await rest();
    return millisecondsOf(work);
  });

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function timeUp(world: World, mirror: Moved, ids: EntityId[]): Promise<number> {
  const particles = createParticles(world, { mirror });
  await runFrame(world);
  mirror.velocity.x.fill(2);
  const totals = findTotals(world, particles, 'velocity');
  await runFrame(world);
  if (totals.value?.sum[0] !== 2 * ids.length) throw new Error('The mirror did not take every value up.');

  const milliseconds = await timeWork(
    () => tesseraSystem(world),
    () => settle(world),
  );
  removeParticles(world, particles);
  return milliseconds;
}

async function timeDown(world: World, device: GPUDevice, simulate: Moved, ids: EntityId[]): Promise<number> {
  const { position, velocity } = simulate;
  const [first] = ids;
  const particles = createParticles(world, { simulate, readBack: ['position', 'velocity'] });
  const wgsl = 'me.position += 1; me.velocity += 1;';
  addStage(world, { name: 'count up', particles, writes: ['position', 'velocity'], wgsl });
  await runFrame(world);
  if (ids.some((eid) => position.x[eid] !== 2 || velocity.x[eid] !== 3))
    throw new Error('The read-back did not bring every value down.');

  const milliseconds = await medianOf(async () => {
    const before = [position.x[first], velocity.x[first]];
    const hasLanded = (): boolean => position.x[first] !== before[0] && velocity.x[first] !== before[1];
    let total = millisecondsOf(() => stageSystem(mirrorSystem(poseSystem(world))));
    // `settle` would land the values itself, off the clock.
    for (const until = performance.now() + 30_000; !hasLanded(); ) {
      if (performance.now() > until) throw new Error('A read-back did not arrive.');
      await device.queue.onSubmittedWorkDone();
      total += millisecondsOf(() => readBackSystem(world));
    }
    return total;
  });
  removeParticles(world, particles);
  return milliseconds;
}

/** The main thread's milliseconds for a position and a velocity of each entity, by each way of moving them. */
export async function* timeMirror(device: GPUDevice, count: number): AsyncGenerator<[way: string, ms: number]> {
  const world = createLabWorld(device);
  const moved = { position: createAttribute('vec3f', count + 1), velocity: createAttribute('vec3f', count + 1) };
  const columns = Object.values(moved).flatMap(({ x, y, z }) => [x, y, z].map((column) => column.fill(1)));
  const ids = Array.from({ length: count }, () => addEntity(world));
  for (const eid of ids) addComponents(world, eid, moved.position, moved.velocity);

  const copy = new Float32Array(columns.length * (count + 1));
  const copyAll = (): void => {
    for (const [k, column] of columns.entries()) copy.set(column, k * column.length);
  };
  yield ['TypedArray.set', await timeWork(copyAll, nextTask)];

  const buffer = device.createBuffer({ size: copy.byteLength, usage: GPUBufferUsage.COPY_DST });
  const writeAll = (): void => {
    for (const [k, column] of columns.entries()) device.queue.writeBuffer(buffer, k * column.byteLength, column);
    device.queue.submit([]);
  };
  yield ['writeBuffer', await timeWork(writeAll, () => device.queue.onSubmittedWorkDone())];
  buffer.destroy();

  yield ['mirror, up', await timeUp(world, moved, ids)];
  yield ['read-back, down', await timeDown(world, device, moved, ids)];
}
