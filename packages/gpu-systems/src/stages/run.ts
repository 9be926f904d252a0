import { reportError, syncedMoment } from '@tessera-ecs/core/internal';
import { compactPool } from '../columns/compact.ts';
import { rosterOf } from '../columns/roster.ts';
import type { Slice } from '../device/arena.ts';
import { type Gpu, track } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch } from '../device/kernel.ts';
import type { UniformValue } from '../device/layout.ts';
import { type Owner, ownedBy } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';
import { type GridFrame, prepareGrid } from '../grid/frame.ts';
import { tableOf } from '../grid/tables.ts';
import { bindArrays } from './bind.ts';
import { type Build, buildOf } from './build.ts';
import { eventBufferOf, eventBytes } from './event-buffer.ts';
import { inputResources } from './recipe/inputs.ts';
import type { Recipe } from './recipe/recipe.ts';
import { TIME } from './shader/shader.ts';

export type Time = Record<'delta' | 'elapsed' | 'frame' | 'iteration' | 'remaining', number>;

/** Something that runs a recipe: a stage, an emitter, or the asking of questions. */
export interface Runner extends Owner {
  /** How often it has run, which picks its random numbers. */
  runs: number;
}

export interface RunOptions {
  /** For an emitter: how many to make, and `tessera_birth`. */
  newborns?: { count: number; uniforms: Slice };
  /** Stand in for the current values of the parameters. */
  params?: Record<string, UniformValue>;
  /** Stands in for the set's own count. */
  census?: GPUBuffer;
  /** Says that the inputs are Tessera's own, and so cannot be destroyed behind its back. */
  ownsInputs?: boolean;
  /** Records more work, which takes effect only if this run, being on trial, is valid. */
  ifValid?: () => void;
}

const spillOf = ownedBy((gpu: Gpu, _: Runner) => new GrowingBuffer(gpu, "the attributes beyond a stage's bindings"));

function prepareOwnGrid(gpu: Gpu, { grid, population, searches }: Recipe): GridFrame | undefined {
  const sets = searches.length > 0 ? searches.flatMap((search) => search.sets) : [population];
  return grid && prepareGrid(gpu, grid, Math.max(...sets.map((set) => rosterOf(gpu, set).bound)));
}

const isStoppedBy = ({ stoppedBy }: Build, inputs: object[]): boolean =>
  stoppedBy?.every((input, k) => input === inputs[k]) ?? false;

/** Records one run, and whatever its tables need first. */
export function runRecipe(gpu: Gpu, runner: Runner, recipe: Recipe, time: Time, options: RunOptions = {}): void {
  const { population, grid, params, reads, events } = recipe;
  const frame = prepareOwnGrid(gpu, recipe);
  const build = buildOf(gpu, recipe, frame?.buckets.space ?? 'boxed');
  const inputs = inputResources(recipe.inputs);
  if (build.hasFailed || isStoppedBy(build, inputs)) return;
  const { shader, kernel } = build;
  if (grid && frame) for (const set of shader.sorted) tableOf(gpu, grid, set).refresh(frame);
  const roster = rosterOf(gpu, population);
  const threads = options.newborns?.count ?? roster.bound;
  if (threads === 0) return;

  const recorder = recorderOf(gpu);
  const arrays = bindArrays(gpu, recipe, shader, spillOf(gpu, runner));
  const run: Record<string, number> = {
    seed: recipe.seed,
    runs: runner.runs,
    moment: syncedMoment(gpu.world),
    ...arrays.starts,
  };
  for (const [name, set] of reads) run[`slots_${name}`] = set.slotCount;
  for (const { name, capacity } of events) run[`room_${name}`] = capacity;
  for (const { name, live } of recipe.searches) run[`radius_${name}`] = live.radius ?? 0;
  const uniforms = [
    recorder.uniforms(TIME, time),
    recorder.uniforms(shader.run, run),
    params.struct.fields.length > 0 ? recorder.uniforms(params.struct, options.params ?? params.current()) : undefined,
    frame?.uniforms,
    options.newborns?.uniforms,
  ].filter((slice) => slice !== undefined);
  const resources = [
    options.census ?? roster.census,
    ...reads.map(([, set]) => rosterOf(gpu, set).census),
    ...arrays.buffers,
    ...events.map((event) => Object.assign(eventBufferOf(gpu, event), { isDirty: true }).fit(eventBytes(event))),
    ...inputs,
  ];

  const record = (): void => {
    dispatch(gpu, kernel, threads, uniforms, resources);
    options.ifValid?.();
  };
  // The game may destroy or map an input at any time, which would void the rest of the frame too.
  if (build.isProven && (inputs.length === 0 || options.ownsInputs)) record();
  else track(gpu, judge(gpu, recipe, build, inputs, recorder.isolate(record)));
  arrays.finish();
  if (shader.kills) compactPool(gpu, population);
}

async function judge(
  gpu: Gpu,
  recipe: Recipe,
  build: Build,
  inputs: object[],
  trial: Promise<GPUError | null>,
): Promise<void> {
  const [error, compiled] = await Promise.all([trial, build.compiled]);
  build.isProven = !error;
  if (!error || !compiled || isStoppedBy(build, inputs)) return;
  build.stoppedBy = inputs;
  const remedy = inputs.length > 0 ? 'it gets other inputs' : 'replaceStage mends it';
  reportError(gpu.world, new Error(`${recipe.label} has stopped, until ${remedy}: ${error.message}`));
}
