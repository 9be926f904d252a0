import { gridOf, type Particles, populationOf } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { findGpu } from '../device/gpu.ts';
import type { GridStats } from './survey.ts';
import { findTable } from './tables.ts';

/**
 * The newest figures that have arrived for a set in a grid, a frame or two old. Undefined until a stage has
 * searched that set through the grid, or asked `gridStatus()` of it.
 */
export function getGridStats(world: World, grid: EntityId, particles: Particles): GridStats | undefined {
  const record = gridOf('getGridStats: the grid', world, grid);
  const population = populationOf('getGridStats: particles', particles, world);
  const gpu = findGpu(world);
  const survey = gpu && findTable(gpu, record, population)?.survey;
  if (survey) survey.isWatched = true;
  return survey?.latest;
}
