import type { EntityId, World } from 'bitecs';
import { addStageGroup } from '../stages/group.ts';
import type { StageGroup, StageGroupOptions } from '../stages/options.ts';
import { removeStage } from '../stages/schedule.ts';
import type { ColliderChoice } from './collider-table.ts';
import type { ReadyMadeOptions } from './settings.ts';

/** What collisions and fluids have in common. Both move their particles, so they need no motion stage. */
export interface SolverOptions extends ReadyMadeOptions, ColliderChoice {
  grid: EntityId;
  /** The seconds of one step, whatever the frame rate. Default: 1/60. */
  fixedStep?: number;
  /** The parts of a step. More make the particles stiffer. Default: 8. */
  substeps?: number;
  /** The most steps in one frame; time beyond that is dropped. Default: 4. */
  maxSteps?: number;
}

export const SOLVER_OPTIONS = ['grid', 'colliders', 'fixedStep', 'substeps', 'maxSteps'];

/** Adds a group that takes fixed steps. If one of its stages is refused, nothing of it stays. */
export function addSolver<Params>(
  world: World,
  { fixedStep = 1 / 60, substeps = 8, maxSteps }: SolverOptions,
  options: StageGroupOptions,
  addStages: (group: StageGroup) => void,
): StageGroup<Params> {
  const group = addStageGroup(world, { ...options, fixedStep, substeps, maxSteps });
  try {
    addStages(group);
  } catch (error) {
    removeStage(world, group);
    throw error;
  }
  return group as StageGroup<Params>;
}
