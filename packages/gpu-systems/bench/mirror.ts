import { addComponent, type EntityId, type World } from 'bitecs';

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
} from 'tessera-ecs';
import { addEntities, checkClose, createBenchWorld, MILLION, runFrame } from './cloud.ts';
import { device, isSoftware, median, type Row } from './harness.ts';

type Vector = Record<'x' | 'y' | 'z', Float32Array | number[]>;

const FRAMES = isSoftware ? 3 : 41;

/** The median main-thread time of a frame's parts. Between them the GPU finishes and its buffers get mapped. */
export async function timeMainThread(...parts: (() => unknown)[]): Promise<number> {
  const times: number[] = [];
  while (times.length < FRAMES) {
    let total = 0;
    for (const part of parts) {
      const start = performance.now();
      part();
      total += performance.now() - start;
      await device.queue.onSubmittedWorkDone();
      await new Promise((resolve) => setImmediate(resolve));
    }
    times.push(total);
  }
  return median(times);
}

async function timeFloor(): Promise<Row['floor']> {
  const fields = Array.from({ length: 6 }, () => new Float32Array(MILLION).fill(1));
  const target = new Float32Array(MILLION * 6);
  const copy = (): void => {
    for (const [k, field] of fields.entries()) target.set(field, k * MILLION);
  };
  return { name: 'TypedArray.set', ms: await timeMainThread(copy) };
}

const submit = (world: World): World => stageSystem(mirrorSystem(poseSystem(world)));

async function timeUp(
  world: World,
  members: EntityId[],
  position: Vector,
  velocity: Vector,
  Tag: object,
): Promise<number> {
  const particles = createParticles(world, { mirror: { position, velocity }, with: [Tag] });
  await runFrame(world);
  for (const [k, eid] of members.entries()) velocity.z[eid] = k % 4;
  const totals = findTotals(world, particles, 'velocity');
  await runFrame(world);
  checkClose('The mirror', totals.value?.sum ?? [], [members.length, members.length, members.length * 1.5], 0);
  const ms = await timeMainThread(() => readBackSystem(submit(world)));
  removeParticles(world, particles);
  return ms;
}

async function timeDown(
  world: World,
  members: EntityId[],
  position: Vector,
  velocity: Vector,
  Tag: object,
): Promise<number> {
  const particles = createParticles(world, {
    simulate: { position, velocity },
    readBack: ['position', 'velocity'],
    with: [Tag],
  });
  addStage(world, {
    name: 'move',
    particles,
    writes: ['position', 'velocity'],
    wgsl: 'me.position += me.velocity; me.velocity.y += 1;',
  });
  await runFrame(world);
  checkClose(
    'Read-back',
    [members.filter((eid, k) => position.z[eid] !== 1 + (k % 4) || velocity.y[eid] !== 2).length],
    [0],
    0,
  );
  const ms = await timeMainThread(
    () => submit(world),
    () => readBackSystem(world),
  );
  // Every frame has landed without `settle`, or the time above is too good.
  checkClose('Read-back', [velocity.y[members[0]]], [2 + FRAMES], 0);
  await settle(world);
  removeParticles(world, particles);
  return ms;
}

export async function* mirror(): AsyncGenerator<Row> {
  const world = createBenchWorld();
  const ids = addEntities(world, MILLION * 2, []);
  const typed = (length: number): Vector => createAttribute('vec3f', length);
  // Filled with a fraction, as a game's would be, so that the engine stores them as doubles.
  const plain = (length: number): Vector => ({
    x: Array(length).fill(0.5),
    y: Array(length).fill(0.5),
    z: Array(length).fill(0.5),
  });
  const cases = [
    ['', typed, ids.slice(0, MILLION)],
    [', number arrays', plain, ids.slice(0, MILLION)],
    [', alternating ids', typed, ids.filter((eid) => eid % 2 === 0)],
  ] as const;

  for (const [name, create, members] of cases) {
    const [position, velocity] = [0, 1].map(() => create(members[members.length - 1] + 1));
    const Tag = {};
    for (const field of [position, velocity].flatMap(Object.values)) field.fill(1);
    for (const eid of members) for (const component of [position, velocity, Tag]) addComponent(world, eid, component);
    for (const [direction, time] of [
      ['up', timeUp],
      ['down', timeDown],
    ] as const) {
      yield {
        work: `Mirror ${direction}${name}`,
        ms: await time(world, members, position, velocity, Tag),
        floor: await timeFloor(),
      };
    }
  }
}
