import { addEntity, removeEntity, type World } from 'bitecs';
import {
  addGrid,
  addMotion,
  addStage,
  type GridOptions,
  removeParticles,
  removeStage,
  type Stage,
  settle,
  tesseraSystem,
} from 'tessera-ecs';
import { trackBuffers } from '../test/support/buffers.ts';
import {
  addCloud,
  type Cloud,
  checkClose,
  createBenchWorld,
  MILLION,
  offsetsWithin,
  radiusFor,
  runFrame,
  sample,
  timeStage,
  uniformPoints,
} from './cloud.ts';
import { device, isSoftware, type Row } from './harness.ts';

const DENSITY = /* wgsl */ `
  let perSquare = 1.0 / (neighborRadius * neighborRadius);
  var found = vec2f();
  for (other in neighbors) {
    let weight = 1.0 - dot(other.offset, other.offset) * perSquare;
    found += vec2f(1.0, weight * weight * weight);
  }
  me.density = found;`;

const BOX: GridOptions = { size: [1, 1, 1] };

interface Scene extends Cloud {
  world: World;
  points: Float32Array;
  radius: number;
  bytes(): number;
}

async function* withScene(
  points: Float32Array,
  radius: number,
  rows: (scene: Scene) => AsyncGenerator<Row>,
): AsyncGenerator<Row> {
  const { bytes, stop } = trackBuffers(device);
  const world = createBenchWorld();
  const cloud = addCloud(world, points, { density: 'vec2f' });
  yield* rows({ ...cloud, world, points, radius, bytes });
  removeParticles(world, cloud.particles);
  stop();
}

/** The count and the weight of one point's neighbours, by brute force. */
export function densityAt(points: Float32Array, index: number, radius: number): number[] {
  const offsets = offsetsWithin(points, index, radius);
  return [offsets.length, offsets.reduce((sum, offset) => sum + (1 - (Math.hypot(...offset) / radius) ** 2) ** 3, 0)];
}

/** Each frame puts each point anew a quarter of the radius from its home, a third of it from where it was on average. */
async function timeInMotion({ world, particles, radius }: Scene, stage: Stage): Promise<number> {
  const moving = addStage(world, {
    name: 'move',
    particles,
    before: stage,
    state: { home: 'vec4f' },
    params: { reach: radius / 4 },
    writes: ['position'],
    wgsl: /* wgsl */ `
      if (me.home.w == 0.0) { me.home = vec4f(me.position, 1.0); }
      me.position = clamp(me.home.xyz + randomDirection() * params.reach, vec3f(-0.5), vec3f(0.5));`,
  });
  const ms = await timeStage(world, stage);
  moving.params.reach = 0;
  await runFrame(world);
  removeStage(world, moving);
  return ms;
}

async function timeDensity(scene: Scene, name: string, options: GridOptions): Promise<Row> {
  const { world, particles, renew, points, radius, bytes } = scene;
  const count = points.length / 3;
  const work = `${name}, ${count.toLocaleString('en')}`;
  // A grid that moves, however little, is filled anew in every frame.
  const grid = addMotion(world, addGrid(world, addEntity(world), { cellSize: radius, ...options }), {
    velocity: [1e-12, 0, 0],
  });
  const stage = addStage(world, {
    name: 'density',
    particles,
    grid,
    neighbors: { radius },
    writes: ['density'],
    wgsl: DENSITY,
  });
  // The first filling starts from the random order, and the second from the first.
  const check = () => sample(world, particles, count, 'me.density.xyxy');
  const [first, second] = [await check(), await check()];
  for (const { index, value } of first) {
    const expected = densityAt(points, index, radius);
    for (const found of [value, second.find((each) => each.index === index)?.value ?? []])
      checkClose(work, found, expected, 1e-3);
  }
  const ms = await timeStage(world, stage, { beforeFrame: renew });
  const memory = bytes() / count;
  const fromLast = await timeInMotion(scene, stage);

  const frames = isSoftware ? 1 : Math.ceil(100 / ms);
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    renew();
    tesseraSystem(world);
  }
  await settle(world);
  const wall = (performance.now() - start) / frames;
  removeStage(world, stage);

  const filling = addStage(world, { name: 'fill', particles, grid, wgsl: 'let status = gridStatus();' });
  const fill = await timeStage(world, filling, { beforeFrame: renew });
  removeStage(world, filling);
  removeEntity(world, grid);
  return {
    work,
    ms,
    note: `fill ${fill.toFixed(3)} ms; from the last order ${fromLast.toFixed(3)} ms; whole frames by the wall clock ${wall.toFixed(3)} ms; ${memory.toFixed(0)} bytes a particle`,
  };
}

const beside = (row: Row, name: string, { ms }: Row): Row => ({ ...row, floor: { name, ms } });

/** Eight cubes, each a tenth of the box's edge, centred at a quarter or three quarters of each axis. */
const clump = (points: Float32Array): Float32Array =>
  points.map((value, k) => value / 10 + ((Math.floor(k / 3) >> (k % 3)) & 1 ? 0.25 : -0.25));

export async function* density(): AsyncGenerator<Row> {
  const points = uniformPoints(MILLION);
  let boxed: Row | undefined;
  yield* withScene(points, radiusFor(MILLION), async function* (scene) {
    boxed = await timeDensity(scene, 'Density', BOX);
    yield boxed;
    yield beside(await timeDensity(scene, 'Density, endless grid', {}), 'boxed', boxed);
    yield beside(await timeDensity(scene, 'Density, deterministic', { ...BOX, deterministic: true }), 'boxed', boxed);
    yield beside(
      await timeDensity(scene, 'Density, endless and deterministic', { deterministic: true }),
      'boxed',
      boxed,
    );
  });
  yield* withScene(clump(points), radiusFor(MILLION / 0.008), async function* (scene) {
    yield beside(await timeDensity(scene, 'Clumps', BOX), 'Density', boxed as Row);
  });
}

export async function* scaling(): AsyncGenerator<Row> {
  for (const count of [1 / 64, 1 / 8, 2, 8, 16].map((share) => Math.max(share * MILLION, 72))) {
    yield* withScene(uniformPoints(count), radiusFor(count), async function* (scene) {
      yield await timeDensity(scene, 'Density', BOX);
    });
  }
}
