import { addEntity, type World } from 'bitecs';
import {
  addCollider,
  addCollisionStage,
  addEmitter,
  addFluidStage,
  addGrid,
  createPool,
  emitBurst,
  removeParticles,
  removeStage,
  type StageGroup,
  setPose,
  tesseraSystem,
} from 'tessera-ecs';
import { checkClose, createBenchWorld, MILLION, runFrame, timeStage } from './cloud.ts';
import { isSoftware, median, type Row } from './harness.ts';
import { flock } from './ready-made-flock.ts';
import { countNeighbors, MOVING, measure } from './ready-made-support.ts';

/** About a million particles on a lattice, in a tank that they just fit. */
function fillTank(layers: number, spacing: number, cellSize: number, jitter: number) {
  const world = createBenchWorld();
  const across = isSoftware ? 4 : Math.round(Math.sqrt(MILLION / layers));
  const count = across * across * layers;
  const size = [across, layers + 2, across].map((points) => points * spacing);
  const grid = addGrid(world, addEntity(world), { size, cellSize });
  addCollider(world, grid, { shape: { box: size }, inside: true });
  setPose(world, grid, { position: [0, size[1] / 2, 0] });
  const particles = createPool(world, { capacity: count, attributes: { ...MOVING, density: 'f32' } });
  const shape = { lattice: [across, layers, across], spacing };
  const emitter = addEmitter(world, addEntity(world), {
    particles,
    shape,
    wgsl: `me.position += (random3() - 0.5) * ${jitter};`,
  });
  setPose(world, emitter, { position: [0, (layers * spacing) / 2, 0] });
  emitBurst(world, emitter, count);
  return { world, particles, grid, count: count.toLocaleString('en') };
}

/** Lets the particles come to rest, and gives the main thread's time for a frame. */
async function comeToRest(world: World): Promise<string> {
  const times: number[] = [];
  while (times.length < (isSoftware ? 60 : 240)) {
    const start = performance.now();
    tesseraSystem(world);
    times.push(performance.now() - start);
    await runFrame(world);
  }
  return `${median(times).toFixed(2)} ms of the main thread`;
}

async function* timeSolver(work: string, world: World, solver: StageGroup, note: string): AsyncGenerator<Row> {
  const ms = await timeStage(world, solver);
  yield { work: `${work}: a substep`, ms: ms / solver.substeps };
  yield { work: `${work}: a frame of ${solver.substeps}`, ms, note };
}

async function* collisions(): AsyncGenerator<Row> {
  const radius = 0.05;
  const { world, particles, grid, count } = fillTank(31, 2.2 * radius, 2 * radius, 0.8 * radius);
  for (const settings of [
    { iterations: 2, substeps: 8 },
    { iterations: 4, substeps: 6 },
  ]) {
    const work = `Collisions, ${count}, ${settings.iterations} iterations`;
    const solver = addCollisionStage(world, { particles, grid, radius, ...settings });
    const cost = await comeToRest(world);
    const wgsl = `for (other in neighbors) { me.probe += vec2f(2.0 - other.distance / ${radius}, 1.0); }`;
    const [overlaps, contacts] = await measure(world, { particles, grid, neighbors: { radius: 2 * radius }, wgsl });
    const [height] = await measure(world, { particles, wgsl: 'me.probe.x = me.position.y;' });
    checkClose(`${work}: the mean overlap in radii`, [overlaps / contacts], [0], 0.05);
    checkClose(`${work}: the depth in diameters`, [height / radius], [23], 3);
    const bed = `${(height / radius).toFixed(1)} diameters deep, ${contacts.toFixed(1)} contacts`;
    yield* timeSolver(work, world, solver, `${bed}, overlap ${((100 * overlaps) / contacts).toFixed(1)}%; ${cost}`);
    removeStage(world, solver);
  }
  removeParticles(world, particles);
}

async function* fluid(): AsyncGenerator<Row> {
  const [layers, spacing] = [16, 0.1];
  const { world, particles, grid, count } = fillTank(layers, spacing, 2 * spacing, 0.2 * spacing);
  const solver = addFluidStage(world, { particles, grid, spacing });
  const cost = await comeToRest(world);
  const [density, height] = await measure(world, { particles, wgsl: 'me.probe = vec2f(me.density, me.position.y);' });
  checkClose('Fluid: density and volume', [density, (2 * height) / (layers * spacing)], [1, 1], 0.03);
  const neighbors = await countNeighbors(world, particles, grid, 2 * spacing);
  yield* timeSolver(`Fluid, ${count}`, world, solver, `${neighbors}, density ${density.toFixed(3)}; ${cost}`);
  removeParticles(world, particles);
}

export async function* readyMade(): AsyncGenerator<Row> {
  yield* flock();
  yield* fluid();
  yield* collisions();
}
