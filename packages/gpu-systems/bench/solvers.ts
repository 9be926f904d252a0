import {
  addCollisionStage,
  addFluidStage,
  disposeWorld,
  getStageTime,
  type StageGroup,
  tesseraSystem,
  timeStages,
} from 'tessera-ecs';
import { checkClose, runFrame, timeStage } from './cloud.ts';
import { heat, isSoftware, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';
import { countNeighbors, measure } from './ready-made-support.ts';
import { fillTank, type Tank } from './tank.ts';

const COUNTS = isSoftware ? [0] : [16_384, 131_072, 1_048_576];
const [SPACING, RADIUS] = [0.1, 0.05];
const WATER = { layers: 16, spacing: SPACING, cellSize: 2 * SPACING, attributes: { density: 'f32' } } as const;
const PILE = { layers: 31, spacing: 2.2 * RADIUS, cellSize: 2 * RADIUS };

const named = (work: string, { count }: Tank): string => `${work}, ${count.toLocaleString('en')}`;

async function runFrames({ world }: Tank, frames: number): Promise<void> {
  for (let frame = 0; frame < frames; frame++) await runFrame(world);
}

const meanHeight = async ({ world, particles }: Tank): Promise<number> =>
  (await measure(world, { particles, wgsl: 'me.probe.x = me.position.y;' }))[0];

const meanDensity = async ({ world, particles }: Tank): Promise<number> =>
  (await measure(world, { particles, wgsl: 'me.probe.x = me.density;' }))[0];

/** Checks that spheres overlap by so little of a radius on average, and describes the pile. */
async function checkPile(work: string, tank: Tank, most: number): Promise<string> {
  const { world, particles, grid } = tank;
  const wgsl = `for (other in neighbors) { me.probe += vec2f(2.0 - other.distance / ${RADIUS}, 1.0); }`;
  const [overlaps, contacts] = await measure(world, { particles, grid, neighbors: { radius: 2 * RADIUS }, wgsl });
  checkClose(`${work}: the mean overlap in radii`, [overlaps / contacts], [0], most);
  const depth = (await meanHeight(tank)) / RADIUS;
  return `${depth.toFixed(1)} diameters deep, ${contacts.toFixed(1)} contacts, overlap ${((100 * overlaps) / contacts).toFixed(1)}%`;
}

async function* timeAtRest(work: string, { world }: Tank, solver: StageGroup, note: string): AsyncGenerator<Row> {
  yield { work, ms: await timeStage(world, solver), note };
  yield { work, ms: await timeMainThread(() => tesseraSystem(world)), note: 'main thread' };
  disposeWorld(world);
}

/** The mean GPU time of some frames, which differ. */
async function timeInMotion({ world }: Tank, frames: number, before = (_: number): void => {}): Promise<number> {
  let total = 0;
  timeStages(world);
  await heat();
  for (let frame = 0; frame < frames; frame++) {
    before(frame);
    await heat(1);
    await runFrame(world);
    total += getStageTime(world) as number;
  }
  return total / frames;
}

export async function* fluid(): AsyncGenerator<Row> {
  for (const count of COUNTS) {
    const tank = fillTank({ ...WATER, count });
    const { world, particles, grid } = tank;
    const solver = addFluidStage(world, { particles, grid });
    await runFrames(tank, 120);
    const [density, height] = [await meanDensity(tank), await meanHeight(tank)];
    checkClose('Fluid: density and volume', [density, (2 * height) / (WATER.layers * SPACING)], [1, 1], 0.03);
    const neighbors = await countNeighbors(world, particles, grid, 2 * SPACING);
    yield* timeAtRest(named('Fluid', tank), tank, solver, `${neighbors}, density ${density.toFixed(3)}`);
  }
  for (const count of COUNTS.slice(-2)) {
    const tank = fillTank({ ...WATER, count, length: 2 });
    addFluidStage(tank.world, { particles: tank.particles, grid: tank.grid });
    const ms = await timeInMotion(tank, 120);
    const [density, height] = [await meanDensity(tank), await meanHeight(tank)];
    checkClose('A breaking dam: the density', [density], [1], 0.05);
    yield {
      work: named('A breaking dam', tank),
      ms,
      note: `density ${density.toFixed(3)}, height ${height.toFixed(3)}`,
    };
    disposeWorld(tank.world);
  }
}

export async function* pile(): AsyncGenerator<Row> {
  for (const count of COUNTS) {
    const tank = fillTank({ ...PILE, count });
    const solver = addCollisionStage(tank.world, { particles: tank.particles, grid: tank.grid });
    await runFrames(tank, 120);
    checkClose('Pile: the depth in diameters', [(await meanHeight(tank)) / RADIUS], [23], 4);
    yield* timeAtRest(named('Pile', tank), tank, solver, await checkPile('Pile', tank, 0.05));
  }
  for (const count of COUNTS.slice(-2)) {
    const tank = fillTank({ ...PILE, count, isPoured: true, wgsl: 'me.velocity.y = -3.0;' });
    addCollisionStage(tank.world, { particles: tank.particles, grid: tank.grid });
    const ms = await timeInMotion(tank, 4 * PILE.layers, (frame) => frame % 4 === 0 && tank.pour());
    yield { work: named('A pouring pile', tank), ms, note: await checkPile('A pouring pile', tank, 0.1) };
    disposeWorld(tank.world);
  }
}

/** A pile whose spheres have a `radius` each, with one of them larger. */
export async function* boulder(): AsyncGenerator<Row> {
  let floor: Row['floor'];
  for (const times of [1, 10]) {
    const wgsl = `me.radius = ${RADIUS};
      if (emitter.index == 0u) { me.radius *= ${times}; me.position = vec3f(0.0, me.radius, 0.0); }`;
    const tank = fillTank({ ...PILE, count: 131_072, attributes: { radius: 'f32' }, wgsl });
    const { world, particles, grid } = tank;
    const solver = addCollisionStage(world, { particles, grid });
    await runFrames(tank, isSoftware ? 1 : 120);
    const ms = await timeStage(world, solver);
    const [largest] = await measure(world, { particles, wgsl: 'me.probe.x = f32(me.radius > 0.1) * me.position.y;' });
    const note = times > 1 ? `it lies at ${(largest * tank.count).toFixed(3)}` : undefined;
    yield { work: `${named('Pile', tank)}, one sphere ${times} times as large`, ms, floor, note };
    floor = { name: 'equal spheres', ms };
    disposeWorld(world);
  }
}
