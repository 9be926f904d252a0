import type { EntityId, World } from 'bitecs';
import { addStageGroup, removeStage, type StageGroup, type StageGroupOptions } from '../api.ts';
import type { ColliderChoice, ReadyMadeOptions } from './settings.ts';

/** What collisions and fluids have in common. Both move their particles, so they need no motion stage. */
export interface SolverOptions extends ReadyMadeOptions, ColliderChoice {
  grid: EntityId;
  /** The seconds of one step, whatever the frame rate. Default: 1/60. */
  fixedStep?: number;
  /** The parts of a step. More make the particles stiffer. Default: 8. */
  substeps?: number;
  /** The most steps in one frame; time beyond that is dropped. Default: 4. */
  maxSteps?: number;
  /** Draws the particles between the last two steps, which is smooth on any display. Default: false. */
  interpolate?: boolean;
}

export const SOLVER_OPTIONS = ['grid', 'colliders', 'fixedStep', 'substeps', 'maxSteps', 'interpolate'];

/** Adds a group that takes fixed steps. If one of its stages is refused, nothing of it stays. */
export function addSolver<Params>(
  world: World,
  { fixedStep = 1 / 60, substeps = 8, maxSteps, interpolate }: SolverOptions,
  options: StageGroupOptions,
  addStages: (group: StageGroup) => void,
): StageGroup<Params> {
  const group = addStageGroup(world, { ...options, fixedStep, substeps, maxSteps, interpolate });
  try {
    addStages(group);
  } catch (error) {
    removeStage(world, group);
    throw error;
  }
  return group as StageGroup<Params>;
}
