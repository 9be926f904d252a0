import { checkFlag, checkNumber, checkOptions } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import type { StageGroup, StageGroupOptions } from './options.ts';
import { liveFields } from './recipe/live.ts';
import type { Time } from './run.ts';
import { checkName, type Entry, PLACE_OPTIONS, placeEntry, runEntries } from './schedule.ts';

/** Adds a group that runs its stages several times a frame, or at a fixed rate. Stages join it through `group`. */
export function addStageGroup(world: World, options: StageGroupOptions): StageGroup {
  checkOptions('addStageGroup', options, ['name', 'repeat', 'substeps', 'fixedStep', 'maxSteps', ...PLACE_OPTIONS]);
  const name = checkName('addStageGroup', options.name);
  const label = `Group "${name}"`;
  const count = (option: string, value: unknown): number => checkNumber(`${label}: ${option}`, value, 'count');
  const state = {
    name,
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

  function step(gpu: Gpu, { delta, elapsed, frame }: Time): void {
    const { repeat, substeps } = state;
    for (let iteration = 0; iteration < substeps * repeat; iteration++) {
      const remaining = substeps - 1 - Math.floor(iteration / repeat);
      runEntries(gpu, children, {
        delta: delta / substeps,
        elapsed: elapsed - (remaining * delta) / substeps,
        frame,
        iteration,
      });
    }
    state.steps++;
  }

  function stepAtFixedRate(gpu: Gpu, { delta }: Time, length: number): void {
    // Frames that add up to a whole step must not fall short of it by a rounding.
    const due = Math.floor((owed + delta) / length + 1e-6);
    owed += delta - due * length;
    for (let taken = 0; taken < Math.min(due, maxSteps); taken++) {
      step(gpu, { delta: length, elapsed: (state.steps + 1) * length, frame: state.steps, iteration: 0 });
    }
  }

  const handle = liveFields<unknown>(label, state, (field, value) => {
    if (field === 'name' || field === 'steps') throw new Error(`${label}: ${field} cannot be set.`);
    return field === 'enabled' ? checkFlag(`${label}: enabled`, value) : count(field, value);
  }) as unknown as StageGroup;
  const run: Entry['run'] = fixedStep === undefined ? step : (gpu, time) => stepAtFixedRate(gpu, time, fixedStep);
  placeEntry(label, { world, handle, siblings: [], children, cleanups: new Set(), run }, options);
  return handle;
}
