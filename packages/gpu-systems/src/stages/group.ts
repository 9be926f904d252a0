import { checkFlag, checkName, checkNumber, checkOptions } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import type { Param, StageGroup, StageGroupOptions } from './options.ts';
import { liveFields } from './recipe/live.ts';
import { describeParams } from './recipe/params.ts';
import type { Time } from './run.ts';
import { type Entry, inheritedParams, PLACE_OPTIONS, placeEntry, runEntries } from './schedule.ts';

/** Adds a group that runs its stages several times a frame, or at a fixed rate. Stages join it through `group`. */
export function addStageGroup<Params extends Record<string, Param> = Record<never, never>>(
  world: World,
  options: StageGroupOptions<Params>,
): StageGroup<Params> {
  checkOptions('addStageGroup', options, [
    'name',
    'params',
    'repeat',
    'substeps',
    'fixedStep',
    'maxSteps',
    ...PLACE_OPTIONS,
  ]);
  const name = checkName('addStageGroup', options.name);
  const label = `Group "${name}"`;
  const count = (option: string, value: unknown): number => checkNumber(`${label}: ${option}`, value, 'count');
  const params = describeParams(label, options.params ?? {}, inheritedParams(label, world, options));
  const state = {
    name,
    params: params.live,
    enabled: true,
    repeat: count('repeat', options.repeat ?? 1),
    substeps: count('substeps', options.substeps ?? 1),
    steps: 0,
  };
  const maxSteps = count('maxSteps', options.maxSteps ?? 4);
  const fixedStep =
    options.fixedStep === undefined ? undefined : checkNumber(`${label}: fixedStep`, options.fixedStep, 'positive');
  const children: Entry[] = [];
  let owed = 0;

  function step(gpu: Gpu, { delta, elapsed, frame, remaining }: Time): void {
    const { repeat, substeps } = state;
    for (let iteration = 0; iteration < substeps * repeat; iteration++) {
      const later = ((substeps - 1 - Math.floor(iteration / repeat)) * delta) / substeps;
      runEntries(gpu, children, {
        delta: delta / substeps,
        elapsed: elapsed - later,
        frame,
        iteration,
        remaining: remaining + later,
      });
    }
    state.steps++;
  }

  function stepAtFixedRate(gpu: Gpu, { delta, remaining }: Time, length: number): void {
    // Frames that add up to a whole step must not fall short of it by a rounding.
    const due = Math.floor((owed + delta) / length + 1e-6);
    owed += delta - due * length;
    for (let later = Math.min(due, maxSteps) - 1; later >= 0; later--) {
      step(gpu, {
        delta: length,
        elapsed: (state.steps + 1) * length,
        frame: state.steps,
        iteration: 0,
        remaining: remaining + owed + later * length,
      });
    }
  }

  const handle = liveFields<unknown>(label, state, (field, value) => {
    if (['name', 'params', 'steps'].includes(field)) throw new Error(`${label}: ${field} cannot be set.`);
    return field === 'enabled' ? checkFlag(`${label}: enabled`, value) : count(field, value);
  }) as unknown as StageGroup<Params>;
  const run: Entry['run'] = fixedStep === undefined ? step : (gpu, time) => stepAtFixedRate(gpu, time, fixedStep);
  placeEntry(label, { world, handle, siblings: [], children, params, cleanups: new Set(), run }, options);
  return handle;
}
