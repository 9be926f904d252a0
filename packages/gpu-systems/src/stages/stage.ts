import {
  checkFunction,
  checkName,
  checkOptions,
  gridOf,
  type Population,
  populationOf,
  populationsOf,
  readClock,
  show,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { recallColumns } from '../columns/loans.ts';
import { forgetFaults, isCurrent, reportOnce } from '../device/gpu.ts';
import { completeSource } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { indent } from '../wgsl/indent.ts';
import { draftShader } from './build.ts';
import { membersDomain, withMembers } from './domains/members.ts';
import { createHandle } from './handle.ts';
import type { Stage, StageCode, StageOptions } from './options.ts';
import { codeOptions, describeRecipe, type Recipe, resourcesOf } from './recipe.ts';
import {
  PLACE_OPTIONS,
  type Planned,
  type Scheduled,
  schedule,
  scheduledOf,
  scopesAt,
  unschedule,
} from './schedule.ts';
import { runVersions, Versions } from './versions.ts';

export interface ScheduledStage extends Scheduled {
  readonly versions: Versions;
}

/** Stages would otherwise all draw the same numbers for a particle. */
const seedOf = (name: string): number =>
  [...name].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0, 0);

export function addPlainStage(world: World, options: StageOptions): ScheduledStage {
  const known = ['name', 'particles', 'grid', 'events', 'beforeFrame', 'when', ...codeOptions(), ...PLACE_OPTIONS];
  checkOptions('addStage', options, known);
  const name = checkName('addStage', options.name);
  const label = `Stage "${name}"`;
  const population = populationOf(`${label}: particles`, options.particles, world);
  const grid = options.grid === undefined ? undefined : gridOf(`${label}: grid`, world, options.grid);
  const { beforeFrame, when, events, seed } = options;
  if (beforeFrame !== undefined) checkFunction(`${label}: beforeFrame`, beforeFrame);
  if (when !== undefined) checkFunction(`${label}: when`, when);

  const versions = new Versions(() => claimSets(stage));
  const stage: ScheduledStage = {
    world,
    handle: createHandle(name, events ?? {}, () => versions.newest),
    cleanups: new Set(),
    versions,
    recipes: () => [versions.newest],
    plan: () => run,
    moveInto(scopes) {
      const move = (old: Recipe): Recipe => describeRecipe({ ...old, scopes }, {}, old);
      const moved = versions.all.map(move);
      moved.forEach(draftShader);
      return () => versions.set(moved);
    },
  };
  const run = stageRunner(stage, population, options);
  const scopes = scopesAt(label, world, options);
  const setting = { world, name, label, owner: stage, domain: membersDomain(population), grid, scopes };
  const recipe = describeRecipe(setting, { ...options, seed: seed ?? seedOf(name) });
  draftShader(recipe);

  schedule(label, stage, options);
  const leave = (): void => unschedule(stage);
  population.cleanups.add(leave);
  stage.cleanups.add(() => {
    population.cleanups.delete(leave);
    claimSets(stage);
  });
  versions.set([recipe]);
  return stage;
}

export function stageOf(caller: string, world: World, handle: Stage): ScheduledStage {
  const item = scheduledOf(`${caller}: the stage`, world, handle);
  if (item.children) throw new Error(`${caller}: "${handle.name}" is a group. Give one of its stages.`);
  return item as ScheduledStage;
}

/**
 * Gives a stage new WGSL or other options, and keeps its place and its particles. If the new code does not
 * compile, the error goes to `onError` and the old code goes on running.
 */
export function replaceStage(world: World, stage: Stage, changes: Partial<StageCode>): void {
  const { versions } = stageOf('replaceStage', world, stage);
  checkOptions('replaceStage', changes, codeOptions());
  const recipe = describeRecipe(versions.newest, changes, versions.newest);
  draftShader(recipe);
  versions.set([recipe, ...versions.all]);
}

/** The whole shader that a stage runs, for reading and for pasting into a debugger. */
export const printStage = (world: World, stage: Stage): string =>
  indent(completeSource(draftShader(stageOf('printStage', world, stage).versions.newest).source));

/** Keeps the sets that a stage uses, beside its own, from being removed. */
function claimSets(stage: ScheduledStage): void {
  for (const set of populationsOf(stage.world)) set.users.delete(stage);
  for (const recipe of stage.isRemoved ? [] : stage.versions.all) {
    for (const set of resourcesOf(recipe).flatMap(({ needs = [] }) => needs)) {
      if (set !== recipe.domain.population) set.users.set(stage, `stage "${recipe.name}"`);
    }
  }
}

/** A stage that throws sits out the rest of that frame, and is tried again in the next. */
function stageRunner(stage: ScheduledStage, population: Population, { beforeFrame, when }: StageOptions): Planned {
  const { versions, world } = stage;
  let [turn, lastFrame, failedFrame] = [0, -1, -1];
  let lastDelta: number | undefined;
  return (gpu, time) => {
    const { delta, elapsed, frame } = readClock(world);
    if (failedFrame === frame) return;
    try {
      if (when && !when(time)) return;
      // Whether or not the callback is due, so that a step is the same in any frame.
      if (beforeFrame && time.iteration === 0) recallColumns(gpu);
      if (lastFrame !== frame) beforeFrame?.({ delta, elapsed, frame });
      lastFrame = frame;
      // The callback may have made any call.
      if (stage.isRemoved || !isCurrent(gpu)) return;
      versions.judge(gpu);
      recorderOf(gpu).enterSection(stage.handle);
      const { all } = versions;
      withMembers(gpu, population, all.length > 1, (batch) => runVersions(all, { gpu, batch, time, lastDelta, turn }));
      if (time.delta > 0) lastDelta = time.delta;
      turn++;
      forgetFaults(gpu, stage);
    } catch (error) {
      failedFrame = frame;
      const reason = error instanceof Error ? error.message : show(error);
      reportOnce(gpu, stage, new Error(`${versions.newest.label} has stopped: ${reason}`, { cause: error }));
    }
    if (isCurrent(gpu)) recorderOf(gpu).enterSection(undefined);
  };
}
