import { addEntity, type World } from 'bitecs';
import {
  addCollider,
  addCollisionStage,
  addEmitter,
  addFluidStage,
  addGrid,
  createPool,
  disposeWorld,
  emitBurst,
  findTotals,
  type Particles,
  setPose,
  settle,
  tesseraSystem,
} from 'tessera-ecs';
import { collect, createLabWorld, meanOf, millisecondsOf, runFrame, timeFrame } from './lab.ts';

/** Each starts as a lattice of so many layers, and comes to rest at about `depth`. */
export const SOLVERS = {
  Fluid: { add: addFluidStage, layers: 16, spacing: 0.1, cellSize: 0.2, depth: 1.6 },
  Pile: { add: addCollisionStage, layers: 31, spacing: 0.11, cellSize: 0.1, depth: 2.3 },
};

export type Solver = (typeof SOLVERS)[keyof typeof SOLVERS];

const SETTLING_FRAMES = 120;

function fillTank(world: World, { add, layers, spacing, cellSize }: Solver, about: number) {
  const across = Math.round(Math.sqrt(about / layers));
  const count = across * across * layers;
  const size = [across, layers + 2, across].map((points) => points * spacing);
  const grid = addGrid(world, addEntity(world), { size, cellSize, expectLeftOut: true });
  addCollider(world, grid, { shape: { box: size }, inside: true });
  setPose(world, grid, { position: [0, size[1] / 2, 0] });
  const attributes = { position: 'vec3f', velocity: 'vec3f', density: 'f32' } as const;
  const particles = createPool(world, { capacity: count, attributes });
  const shape = { lattice: [across, layers, across], spacing };
  addEmitter(world, grid, { particles, shape, wgsl: `me.position += (random3() - 0.5) * ${0.2 * spacing};` });
  emitBurst(world, grid, count);
  add(world, { particles, grid });
  return { particles, count };
}

/** Particles that had fallen through each other, or had not fallen at all, would lie at another depth. */
async function checkDepth(world: World, particles: Particles, wanted: number): Promise<void> {
  const totals = findTotals(world, particles, 'position');
  await runFrame(world);
  const depth = totals.value ? (2 * totals.value.sum[1]) / totals.value.count : Number.NaN;
  if (Math.abs(depth / wanted - 1) < 0.2) return;
  throw new Error(`The particles came to rest ${depth.toFixed(2)} deep, and not about ${wanted}.`);
}

/** The milliseconds of a whole frame at rest, at the default settings. `prepare` runs just before the timing. */
export async function timeSolver(
  device: GPUDevice,
  solver: Solver,
  about: number,
  prepare: () => Promise<void>,
): Promise<{ count: number; gpu: number; mainThread: number }> {
  const world = createLabWorld(device);
  try {
    const { particles, count } = fillTank(world, solver, about);
    for (let frame = 1; frame <= SETTLING_FRAMES; frame++) {
      tesseraSystem(world);
      // A wait can take a browser 100 ms.
      if (frame % 8 === 0) await settle(world);
    }
    await checkDepth(world, particles, solver.depth);
    const calls = await collect(3, 200, async () => {
      const ms = millisecondsOf(() => tesseraSystem(world));
      await settle(world);
      return ms;
    });
    await prepare();
    return { count, gpu: await timeFrame(world), mainThread: meanOf(calls) };
  } finally {
    disposeWorld(world);
  }
}
