import { readClock, reportError, statePer } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { type Gpu, track } from '../device/gpu.ts';
import { dispatch } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import type { GridFrame } from '../grid/frame.ts';
import { type Build, buildOf } from './build.ts';
import type { Batch } from './domains/domain.ts';
import { type Recipe, resourcesOf } from './recipe.ts';
import type { ParamValues } from './resources/params.ts';

export type Time = Record<'delta' | 'elapsed' | 'frame' | 'iteration' | 'remaining' | 'dropped', number>;

export function frameTime(world: World): Time {
  const { delta, elapsed, frame } = readClock(world);
  return { delta, elapsed, frame, iteration: 0, remaining: 0, dropped: 0 };
}

/** One dispatch of a stage or an emitter, as its resources see it. */
export interface Run {
  readonly gpu: Gpu;
  readonly recipe: Recipe;
  readonly batch: Batch;
  readonly time: Time;
  /** The last `time.delta` above 0 that it has run with. */
  readonly lastDelta?: number;
  /** How often it has run before, which picks its random numbers. */
  readonly turn: number;
  /** Stand in for the values of its own parameters. */
  readonly params?: ParamValues;
  grid?: GridFrame;
  /** Names another shader for the recipe, which a resource has chosen. */
  variant?: string;
  /** Whether its dispatch may turn out to do nothing. */
  isUncertain?: boolean;
}

/** Several resources may each choose a variant. */
export const joinVariants = (first: string | undefined, second: string): string =>
  first ? `${first}, ${second}` : second;

export function addVariant(run: Run, variant: string): void {
  run.variant = joinVariants(run.variant, variant);
}

const preparationsOf = statePer((recipe: Recipe) => resourcesOf(recipe).flatMap(({ prepare }) => prepare ?? []));

/** Records one run, and whatever its resources need before and after. `closes` leaves a later run with nobody. */
export function recordRun(run: Run, closes = false): void {
  const { gpu, recipe, batch } = run;
  for (const prepare of preparationsOf(recipe)) prepare(run);
  const build = buildOf(gpu, recipe, run.grid?.buckets.space, run.variant);
  const { shader, compilation } = build;
  if (compilation.isValid === false) return;
  const isTrusted = compilation.isProven && !shader.untrusted;
  run.isUncertain = !isTrusted || batch.close !== undefined;
  for (const ready of shader.before) ready(run);
  if (batch.threads === 0) return;

  const [uniforms, resources] = shader.find(run);
  const record = (): void => {
    dispatch(gpu, compilation.kernel, batch.threads + (shader.helpers?.threadsFor(run) ?? 0), uniforms, resources);
    batch.commit?.();
    if (closes) batch.close?.();
  };
  if (isTrusted) record();
  else track(gpu, judge(run, build, shader.untrusted?.() ?? [], recorderOf(gpu).isolate(record)));
  for (const finish of shader.after) finish(run);
}

/** A run that fails is tried again in each frame, so that it comes back when the cause is mended. */
async function judge({ gpu, recipe }: Run, build: Build, inputs: object[], trial: Promise<GPUError | null>) {
  const [error, compiled] = await Promise.all([trial, build.compiled]);
  const isKnown = build.failedWith?.every((input, k) => input === inputs[k]);
  build.failedWith = error ? inputs : undefined;
  build.compilation.isProven ||= !error;
  if (!error || !compiled || isKnown) return;
  const remedy = inputs.length > 0 ? 'it gets other inputs' : 'replaceStage mends it';
  reportError(gpu.world, new Error(`${recipe.label} has stopped, until ${remedy}: ${error.message}`));
}
