import { addEntity, type World } from 'bitecs';
import {
  addCopyClosestStage,
  addFlockStage,
  addGrid,
  addMotionStage,
  addStage,
  addStageGroup,
  createPool,
  disposeWorld,
  findInSphere,
  findNearest,
  type GridOptions,
  getGridStats,
  type Particles,
  removeStage,
  settle,
  spawnParticles,
  takeEvents,
  tesseraSystem,
} from 'tessera-ecs';
import { trackBuffers } from '../test/support/buffers.ts';
import { checkClose, createBenchWorld, MILLION, radiusFor, runFrame, timeStage, uniformPoints } from './cloud.ts';
import { device, heat, isSoftware, median, type Row, timeSubmitted } from './harness.ts';
import { MOVING, measure } from './ready-made-support.ts';

const BOX = { size: [1.001, 1.001, 1.001] };

/** Few, since a frame that has gone over a cliff takes long. */
const FEW = { frames: isSoftware ? 1 : 5 };

function addPoints(world: World, position: Float32Array): Particles {
  const particles = createPool(world, { capacity: position.length / 3, attributes: MOVING });
  spawnParticles(world, particles, { position });
  return particles;
}

async function* collapsedFlock(): AsyncGenerator<Row> {
  const count = isSoftware ? 2048 : 150_000;
  const radius = radiusFor(count);
  let floor: Row['floor'];
  for (const [shape, width] of Object.entries({
    'spread out': 1,
    'six cells wide': 6 * radius,
    'three cells wide': 3 * radius,
    'a cell wide': radius,
    'at a point': 0,
  })) {
    const world = createBenchWorld();
    const particles = addPoints(world, uniformPoints(count));
    const wgsl = `me.position = (random3() - 0.5) * ${width}; me.velocity = vec3f(${3 * radius}, 0.0, 0.0);`;
    addStage(world, { name: 'squeeze', particles, writes: ['position', 'velocity'], wgsl });
    const grid = addGrid(world, addEntity(world), { ...BOX, cellSize: radius });
    const group = addStageGroup(world, { name: 'step' });
    addFlockStage(world, { particles, grid, group, radius });
    addMotionStage(world, { particles, group });
    const ms = await timeStage(world, group, FEW);
    const work = `Flock, ${count.toLocaleString('en')}, ${shape}`;
    const [ahead, aside] = await measure(world, { particles, wgsl: `me.probe = me.velocity.xy / ${3 * radius};` });
    checkClose(`${work}: the mean velocity`, [ahead, aside], [0.9, 0], 0.15);
    yield { work, ms, floor };
    floor ??= { name: shape, ms };
    disposeWorld(world);
  }
}

async function* closestInCrowd(): AsyncGenerator<Row> {
  const count = isSoftware ? 2048 : 150_000;
  const radius = radiusFor(count);
  let floor: Row['floor'];
  for (const [shape, width] of Object.entries({ 'spread out': 1, 'in a hundredth of a cell': radius / 100 })) {
    const world = createBenchWorld();
    const points = uniformPoints(2 * count).map((value) => value * width);
    const [particles, from] = [points.subarray(0, 3 * count), points.subarray(3 * count)].map((half) =>
      addPoints(world, half),
    );
    const wgsl = 'me.position *= 1.0; me.velocity = me.position;';
    addStage(world, { name: 'tell', particles: from, writes: ['position', 'velocity'], wgsl });
    const grid = addGrid(world, addEntity(world), { ...BOX, cellSize: radius });
    const ms = await timeStage(
      world,
      addCopyClosestStage(world, { particles, from, grid, radius, attribute: 'velocity' }),
      FEW,
    );
    const work = `Copy closest, ${count.toLocaleString('en')}, ${shape}`;
    const [gap] = await measure(world, {
      particles,
      wgsl: `me.probe.x = distance(me.position, me.velocity) / ${width};`,
    });
    checkClose(`${work}: the mean distance, in the cloud's widths`, [gap], [0], 0.1);
    yield { work, ms, floor, note: `the mean distance is ${gap.toFixed(3)} of the cloud's width` };
    floor ??= { name: shape, ms };
    disposeWorld(world);
  }
}

async function* oneCell(): AsyncGenerator<Row> {
  const grids: Record<string, GridOptions> = {
    maxPerCell: { ...BOX, maxPerCell: 8 },
    deterministic: { ...BOX, deterministic: true },
    'maxPerCell, endless': { maxPerCell: 8 },
    'both, endless': { maxPerCell: MILLION / 2, deterministic: true },
  };
  for (const [name, options] of Object.entries(grids)) {
    const world = createBenchWorld();
    const particles = addPoints(world, new Float32Array(3 * MILLION).fill(0.01));
    const grid = addGrid(world, addEntity(world), { ...options, cellSize: radiusFor(MILLION), expectLeftOut: true });
    const stage = addStage(world, {
      name: 'fill',
      particles,
      grid,
      writes: ['position'],
      wgsl: 'let status = gridStatus();',
    });
    const work = `${MILLION.toLocaleString('en')} in one cell, ${name}`;
    const ms = await timeStage(world, stage, FEW);
    const { stored = 0, fullestCell = 0 } = getGridStats(world, grid, particles) ?? {};
    checkClose(work, [stored, fullestCell], [options.maxPerCell ?? MILLION, MILLION], 0);
    const whole = await timeWholeFrames(world);
    yield { work, ms, note: `with getGridStats, the whole frame takes ${whole.toFixed(3)} ms` };
    disposeWorld(world);
  }
}

/** The median GPU time of a whole frame, with what it copies back. */
async function timeWholeFrames(world: World, ask = (): unknown => 0): Promise<number> {
  const times: number[] = [];
  while (times.length < FEW.frames) {
    await heat(20);
    ask();
    times.push(await timeSubmitted(() => tesseraSystem(world)));
    await settle(world);
  }
  return median(times);
}

function nearestByBruteForce(points: Float32Array, [x, y, z]: number[]): number {
  let [nearest, least] = [0, Infinity];
  for (let k = 0; k < points.length; k += 3) {
    const squared = (points[k] - x) ** 2 + (points[k + 1] - y) ** 2 + (points[k + 2] - z) ** 2;
    if (squared < least) [nearest, least] = [k / 3, squared];
  }
  return nearest;
}

async function idOf(world: World, particles: Particles, index: number): Promise<number> {
  const wgsl = `if (me.index == ${index}) { emitId(); }`;
  const stage = addStage(world, { name: 'tell', particles, events: { id: {} }, wgsl });
  await runFrame(world);
  const [{ entity }] = takeEvents(world, stage, 'id').events;
  removeStage(world, stage);
  return entity;
}

async function* questions(): AsyncGenerator<Row> {
  for (const [name, options] of Object.entries({ box: BOX, 'endless grid': {} })) {
    const { bytes, stop } = trackBuffers(device);
    const [world, points] = [createBenchWorld(), uniformPoints(MILLION)];
    const grid = addGrid(world, addEntity(world), { ...options, cellSize: radiusFor(MILLION) });
    const where = { particles: addPoints(world, points), grid };
    const timeNearest = async (center: number[]): Promise<number> => {
      const answer = findNearest(world, { ...where, center });
      const expected = await idOf(world, where.particles, nearestByBruteForce(points, center));
      checkClose('findNearest', [answer.value ?? 0], [expected], 0);
      return timeWholeFrames(world, () => findNearest(world, { ...where, center }));
    };
    await heat();
    const floor = { name: 'among them', ms: await timeNearest([0, 0, 0]) };
    yield {
      work: `findNearest far from a million, ${name}`,
      ms: await timeNearest([30, 20, 10]),
      floor,
    };

    const before = bytes();
    const burst = [1, 2, 3].map(() => findInSphere(world, { ...where, center: [0, 0, 0], radius: 1 }));
    await runFrame(world);
    checkClose(
      'A burst',
      burst.map(({ value }) => value?.length ?? 0),
      [MILLION, MILLION, MILLION],
      0,
    );
    const peak = bytes();
    for (let frame = 0; frame < 120; frame++) await runFrame(world);
    const ms = await timeNearest([0, 0, 0]);
    const megabytes = [before, peak, bytes()].map((each) => (each / 1e6).toFixed(1));
    yield {
      work: `findNearest after a burst of three million ids, ${name}`,
      ms,
      floor: { ...floor, name: 'before it' },
      note: `MB before, in and 120 frames after it: ${megabytes.join(', ')}`,
    };
    disposeWorld(world);
    stop();
  }
}

/** Inputs that could cost the square of their size, or leave one thread with all the work. */
export async function* cliffs(): AsyncGenerator<Row> {
  for (const rows of [collapsedFlock, closestInCrowd, oneCell, questions]) yield* rows();
}
