import { addComponent, addEntity, type World } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addStage,
  createAttribute,
  createParticles,
  createPool,
  emitBurst,
  findTotals,
  type Particles,
  removeParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { addEntities, checkClose, createBenchWorld, MILLION, radiusFor, runFrame, uniformPoints } from './cloud.ts';
import { isSoftware, median, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';

/** A neighbour search that moves the particles, so that every frame fills the grid. */
function addJostling(world: World, particles: Particles, count: number): void {
  const radius = radiusFor(count, 4);
  const grid = addGrid(world, addEntity(world), { cellSize: radius });
  const wgsl = 'for (other in neighbors) { me.position -= other.offset * 1e-3; }';
  addStage(world, { name: 'jostle', particles, grid, neighbors: { radius }, writes: ['position'], wgsl });
}

/** Runs long enough first for the engine to optimise the frame's code, as it has in a game after a few seconds. */
async function timeFrames(work: string, world: World, particles: Particles, count: number): Promise<Row> {
  const times: number[] = [];
  for (let round = 0; round < (isSoftware ? 1 : 8); round++) {
    await timeMainThread(() => {
      const start = performance.now();
      tesseraSystem(world);
      times.push(performance.now() - start);
    });
  }
  const totals = findTotals(world, particles, 'position');
  await runFrame(world);
  checkClose(work, [totals.value?.count ?? 0], [count], 0);
  return { work: `Frame of ${work}`, ms: median(times.slice(times.length >> 1)), note: 'main thread' };
}

/** What a frame costs the game's own thread. */
export async function* frames(): AsyncGenerator<Row> {
  const world = createBenchWorld();
  const Position = createAttribute('vec3f', MILLION + 16);
  const ids = addEntities(world, MILLION, [Position]);
  const points = uniformPoints(MILLION);
  for (const [k, eid] of ids.entries()) [Position.x[eid], Position.y[eid], Position.z[eid]] = points.subarray(k * 3);

  const crowd = createParticles(world, { simulate: { position: Position } });
  addJostling(world, crowd, MILLION);
  yield await timeFrames('a million simulated entities', world, crowd, MILLION);
  removeParticles(world, crowd);

  const Rare = {};
  for (let k = 0; k < 100; k++) addComponent(world, ids[Math.floor((k * MILLION) / 100)], Rare);
  const few = createParticles(world, { mirror: { position: Position }, with: [Rare] });
  yield await timeFrames('100 mirrored entities, scattered over a million', world, few, 100);
  removeParticles(world, few);

  const pool = createPool(world, { capacity: MILLION * 4, attributes: { position: 'vec3f' } });
  emitBurst(world, addEmitter(world, addEntity(world), { particles: pool, shape: { box: [1, 1, 1] } }), MILLION * 4);
  addJostling(world, pool, MILLION * 4);
  yield await timeFrames('a pool of four million', world, pool, MILLION * 4);
  addStage(world, { name: 'die', particles: pool, wgsl: 'if (me.index < 100) { kill(); }' });
  addEmitter(world, addEntity(world), { particles: pool, rate: 6000, shape: { box: [1, 1, 1] } });
  yield await timeFrames('the same, with an emitter and a stage that kills', world, pool, MILLION * 4 - 100);
  removeParticles(world, pool);
}
