import type { EntityId, World } from 'bitecs';
import { addStage, findTotals, type Particles, removeStage, type StageOptions, type Totals } from 'tessera-ecs';
import { runFrame } from './cloud.ts';

/** `probe` is for `measure`. */
export const MOVING = { position: 'vec3f', velocity: 'vec3f', probe: 'vec2f' } as const;

/** Runs a frame that ends with some WGSL, and gives the mean of what that adds to `me.probe`. */
export async function measure(world: World, options: Omit<StageOptions, 'name'>): Promise<number[]> {
  const wgsl = `me.probe = vec2f(); ${options.wgsl}`;
  const stage = addStage(world, { ...options, name: 'measure', writes: ['probe'], wgsl });
  const totals = findTotals(world, options.particles, 'probe');
  await runFrame(world);
  removeStage(world, stage);
  const { sum, count } = totals.value as Totals;
  return sum.map((value) => value / count);
}

export async function countNeighbors(
  world: World,
  particles: Particles,
  grid: EntityId,
  radius: number,
): Promise<string> {
  const wgsl = 'for (other in neighbors) { me.probe.x += 1.0; }';
  const [count] = await measure(world, { particles, grid, neighbors: { radius }, wgsl });
  return `${count.toFixed(1)} neighbours`;
}
