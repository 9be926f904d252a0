import { addEntity, type EntityId, type World } from 'bitecs';
import {
  type AttributeType,
  addCollider,
  addEmitter,
  addGrid,
  createPool,
  emitBurst,
  type Particles,
  setPose,
} from 'tessera-ecs';
import { createBenchWorld } from './cloud.ts';
import { isSoftware } from './harness.ts';
import { MOVING } from './ready-made-support.ts';

export interface TankOptions {
  /** About how many particles, in a square block of so many layers. */
  count: number;
  layers: number;
  spacing: number;
  cellSize: number;
  /** The tank's length, as a multiple of the block's. The block stands at one end. */
  length?: number;
  /** Lets one layer in with each `pour()`, from the top, and leaves the tank empty until then. */
  isPoured?: boolean;
  attributes?: Record<string, AttributeType>;
  /** More for each newborn. */
  wgsl?: string;
}

export interface Tank {
  world: World;
  particles: Particles;
  grid: EntityId;
  count: number;
  pour(): void;
}

/** Particles on a jittered lattice, in a closed tank whose floor is at 0. */
export function fillTank(options: TankOptions): Tank {
  const { layers, spacing, cellSize, length = 1, isPoured, attributes, wgsl = '' } = options;
  const world = createBenchWorld();
  const across = isSoftware ? 4 : Math.round(Math.sqrt(options.count / layers));
  const count = across * across * layers;
  const size = [across * length, layers + 2, across].map((points) => points * spacing);
  const grid = addGrid(world, addEntity(world), { size, cellSize, expectLeftOut: true });
  addCollider(world, grid, { shape: { box: size }, inside: true });
  setPose(world, grid, { position: [0, size[1] / 2, 0] });
  const particles = createPool(world, { capacity: count, attributes: { ...MOVING, ...attributes } });
  const emitter = addEmitter(world, addEntity(world), {
    particles,
    shape: { lattice: [across, isPoured ? 1 : layers, across], spacing },
    wgsl: `me.position += (random3() - 0.5) * ${0.2 * spacing}; ${wgsl}`,
  });
  const height = (isPoured ? layers + 1 : (layers + 2) / 2) * spacing;
  setPose(world, emitter, { position: [(across * spacing - size[0]) / 2, height, 0] });
  if (!isPoured) emitBurst(world, emitter, count);
  return { world, particles, grid, count, pour: () => emitBurst(world, emitter, across * across) };
}
