import {
  checkName,
  checkOptions,
  gridOf,
  populationOf,
  populationsOf,
  readClock,
  reportError,
  show,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { CENSUS_BYTES } from '../columns/census.wgsl.ts';
import { rosterOf } from '../columns/roster.ts';
import { checkBinding, createBuffer, USAGE } from '../device/buffers.ts';
import { findGpu, type Gpu, track } from '../device/gpu.ts';
import { completeSource } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { indent } from '../wgsl/indent.ts';
import { buildOf } from './build.ts';
import { eventBytes } from './event-buffer.ts';
import { createHandle } from './handle.ts';
import type { Stage, StageCode, StageOptions } from './options.ts';
import { describeEvent } from './recipe/events.ts';
import { CODE_OPTIONS, describeRecipe, othersOf, type Recipe, reviseRecipe } from './recipe/recipe.ts';
import { type Runner, runRecipe, type Time } from './run.ts';
import { type Entry, entryOf, inheritedParams, PLACE_OPTIONS, placeEntry, removeEntry } from './schedule.ts';
import { generateShader, type Shader } from './shader/shader.ts';

export interface StageEntry extends Entry, Runner {
  recipe: Recipe;
  /** What ran before `replaceStage`, until the new code is known to compile. */
  standby?: Recipe;
  /** The recipe that an error on the CPU has stopped. */
  stopped?: Recipe;
  beforeFrame?: StageOptions['beforeFrame'];
  /** The last frame that it ran in. */
  frame?: number;
}

/** WebGPU's defaults, for a world that has no device yet. */
const DEFAULT_LIMITS = { maxStorageBuffersPerShaderStage: 8, maxUniformBuffersPerShaderStage: 12 };

/** Stages would otherwise all draw the same numbers for a particle. */
const seedOf = (name: string): number =>
  [...name].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0, 0);

export function draftShader(recipe: Recipe): Shader {
  const gpu = findGpu(recipe.population.world);
  if (gpu) for (const event of recipe.events) checkBinding(gpu, event.label, eventBytes(event));
  return generateShader(recipe, recipe.grid?.shape.space ?? 'boxed', gpu?.device.limits ?? DEFAULT_LIMITS);
}

export function addPlainStage(world: World, options: StageOptions): StageEntry {
  checkOptions('addStage', options, [
    'name',
    'particles',
    'grid',
    'events',
    'beforeFrame',
    ...CODE_OPTIONS,
    ...PLACE_OPTIONS,
  ]);
  const name = checkName('addStage', options.name);
  const label = `Stage "${name}"`;
  const population = populationOf(`${label}: particles`, options.particles, world);
  const grid = options.grid === undefined ? undefined : gridOf(`${label}: grid`, world, options.grid);
  const events = Object.entries(options.events ?? {}).map(([event, type]) =>
    describeEvent(name, population, event, type),
  );
  const { beforeFrame } = options;
  if (beforeFrame !== undefined && typeof beforeFrame !== 'function')
    throw new Error(`${label}: beforeFrame is ${show(beforeFrame)}. Give a function.`);
  const inherited = inheritedParams(label, world, options);
  const recipe = describeRecipe(
    { label, population, grid, events, inherited },
    { ...options, seed: options.seed ?? seedOf(name) },
  );
  draftShader(recipe);

  const stage: StageEntry = {
    world,
    handle: createHandle(name, options.events ?? {}, () => stage.recipe),
    siblings: [],
    cleanups: new Set(),
    recipe,
    beforeFrame,
    runs: 0,
    run: (gpu, time) => runStage(gpu, stage, time),
  };
  placeEntry(label, stage, options);
  const leave = (): void => removeEntry(stage);
  population.cleanups.add(leave);
  stage.cleanups.add(() => {
    population.cleanups.delete(leave);
    for (const set of populationsOf(world)) set.users.delete(stage);
    for (const cleanup of events.flatMap((event) => [...event.cleanups])) cleanup();
  });
  adopt(stage);
  return stage;
}

export function stageOf(caller: string, world: World, handle: Stage): StageEntry {
  const entry = entryOf(`${caller}: the stage`, world, handle);
  if (entry.children) throw new Error(`${caller}: "${handle.name}" is a group. Give one of its stages.`);
  return entry as StageEntry;
}

/**
 * Gives a stage new WGSL or other options, and keeps its place and its particles. If the new code does not
 * compile, the error goes to `onError` and the old code goes on running.
 */
export function replaceStage(world: World, stage: Stage, changes: Partial<StageCode>): void {
  const entry = stageOf('replaceStage', world, stage);
  checkOptions('replaceStage', changes, CODE_OPTIONS);
  const recipe = reviseRecipe(entry.recipe, changes);
  draftShader(recipe);
  entry.standby ??= entry.recipe;
  entry.recipe = recipe;
  adopt(entry);
}

/** The whole shader that a stage runs, for reading and for pasting into a debugger. */
export const printStage = (world: World, stage: Stage): string =>
  indent(completeSource(draftShader(stageOf('printStage', world, stage).recipe).source));

function claimSets(stage: StageEntry): void {
  for (const set of populationsOf(stage.world)) set.users.delete(stage);
  for (const set of [stage.recipe, stage.standby ?? []].flat().flatMap(othersOf))
    set.users.set(stage, `stage "${stage.handle.name}"`);
}

/** Starts compiling at once, so that errors come early and the first frame does not wait. */
function adopt(stage: StageEntry): void {
  const { recipe } = stage;
  const gpu = findGpu(stage.world);
  if (!gpu) stage.standby = undefined;
  claimSets(stage);
  if (!gpu) return;
  const decide = (compiled: boolean): void => {
    if (stage.recipe !== recipe || !stage.siblings.includes(stage)) return;
    if (!compiled) stage.recipe = stage.standby ?? recipe;
    stage.standby = undefined;
    claimSets(stage);
  };
  track(gpu, buildOf(gpu, recipe, recipe.grid?.shape.space ?? 'boxed').compiled.then(decide));
}

function runStage(gpu: Gpu, stage: StageEntry, time: Time): void {
  const { recipe, standby } = stage;
  if (stage.stopped === recipe) return;
  recorderOf(gpu).enterSection(stage.handle);
  try {
    if (recipe.grid?.isRemoved) throw new Error('its grid has been removed. Remove the stage too.');
    const clock = readClock(gpu.world);
    if (stage.frame !== clock.frame) stage.beforeFrame?.({ ...clock });
    stage.frame = clock.frame;
    if (standby) runWhicheverCompiles(gpu, stage, standby, time);
    else runRecipe(gpu, stage, recipe, time);
    stage.runs++;
  } catch (error) {
    stage.stopped = recipe;
    reportError(gpu.world, new Error(`${recipe.label} has stopped: ${(error as Error).message}`, { cause: error }));
  }
  recorderOf(gpu).enterSection(undefined);
}

/** The GPU knows before the CPU whether the new code is valid: if it runs, it leaves the old code no particles. */
function runWhicheverCompiles(gpu: Gpu, stage: StageEntry, standby: Recipe, time: Time): void {
  const recorder = recorderOf(gpu);
  const census = createBuffer(gpu, 'the count for replaced code', CENSUS_BYTES, USAGE.uniform | USAGE.copyTarget);
  recorder.copy(rosterOf(gpu, standby.population).census, 0, census, 0, CENSUS_BYTES);
  runRecipe(gpu, stage, stage.recipe, time, { ifValid: () => recorder.clear(census) });
  runRecipe(gpu, stage, standby, time, { census });
  recorder.retire(census);
}
