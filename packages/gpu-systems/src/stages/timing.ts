import { checkFlag, disposersOf } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { createBuffer, USAGE } from '../device/buffers.ts';
import { type Gpu, gpuOf } from '../device/gpu.ts';
import { type Owner, ownedBy } from '../device/owned.ts';
import { Reader } from '../device/reader.ts';
import { recorderOf } from '../device/recorder.ts';
import { addReporter, addTask } from '../device/tasks.ts';
import type { Stage, StageGroup } from '../stages/options.ts';
import { type Scheduled, scheduledOf } from '../stages/schedule.ts';

/** WebGPU's limit for one query set. Passes beyond half as many in a frame go untimed. */
const MOST_QUERIES = 4096;

const stopwatchOf = ownedBy((gpu: Gpu, _: Owner) => {
  const querySet = gpu.device.createQuerySet({ type: 'timestamp', count: MOST_QUERIES });
  const resolved = createBuffer(gpu, "the stages' timestamps", MOST_QUERIES * 8, USAGE.queryResolve | USAGE.copySource);
  const reader = new Reader<object[]>(gpu, "the stages' timestamps");
  const recorder = recorderOf(gpu);
  /** The stage of each timed pass of this frame. */
  const passes: object[] = [];
  recorder.timestamps = (stage) => {
    if (passes.length * 2 === MOST_QUERIES) return undefined;
    const begin = (passes.push(stage) - 1) * 2;
    return { querySet, beginningOfPassWriteIndex: begin, endOfPassWriteIndex: begin + 1 };
  };
  const read = (): void => {
    const timed = passes.splice(0);
    if (reader.isFull) return;
    recorder.encoder().resolveQuerySet(querySet, 0, timed.length * 2, resolved, 0);
    reader.read(resolved, MOST_QUERIES * 8, timed);
  };
  const destroy = (): void => {
    recorder.timestamps = undefined;
    reader.destroy();
    recorder.retire(resolved);
    recorder.afterSubmit(() => querySet.destroy());
  };
  return { reader, read, destroy };
});

interface Measurement extends Owner {
  /** In milliseconds, by stage. */
  times: Map<object, number>;
}

const measurements = new WeakMap<World, Measurement>();

const hasTimestamps = ({ device }: Gpu): boolean => device.features.has('timestamp-query');

/**
 * Switches the timing of stages on or off. It costs a compute pass for each stage. Returns whether they are being
 * timed, which takes a device with the feature `timestamp-query`.
 */
export function timeStages(world: World, enabled = true): boolean {
  const isWanted = checkFlag('timeStages: enabled', enabled) && hasTimestamps(gpuOf(world));
  if (!isWanted) {
    for (const cleanup of measurements.get(world)?.cleanups ?? []) cleanup();
    measurements.delete(world);
  } else if (!measurements.has(world)) {
    measurements.set(world, startMeasuring(world));
  }
  return isWanted;
}

function startMeasuring(world: World): Measurement {
  const measurement: Measurement = { cleanups: new Set(), times: new Map() };
  const stopwatch = (gpu: Gpu) => (hasTimestamps(gpu) ? stopwatchOf(gpu, measurement) : undefined);
  const land = (gpu: Gpu): void =>
    stopwatch(gpu)?.reader.land(({ u }, passes) => {
      const stamps = new BigUint64Array(u.buffer);
      measurement.times = new Map();
      for (const [pass, stage] of passes.entries()) {
        const milliseconds = Math.max(0, Number(stamps[pass * 2 + 1] - stamps[pass * 2])) / 1e6;
        measurement.times.set(stage, (measurement.times.get(stage) ?? 0) + milliseconds);
      }
    });
  const stop = (): void => void timeStages(world, false);
  disposersOf(world).add(stop);
  measurement.cleanups.add(() => disposersOf(world).delete(stop));
  measurement.cleanups.add(addTask(world, 'startTimer', stopwatch));
  measurement.cleanups.add(addReporter(world, 'times', { send: (gpu) => stopwatch(gpu)?.read(), land }));
  return measurement;
}

/**
 * The GPU time of a stage or a group in a recent frame, in milliseconds, with the filling of any grid that it had
 * to wait for. Without `stage`, that of all. Undefined unless `timeStages` is on and it ran.
 */
export function getStageTime(world: World, stage?: Stage | StageGroup): number | undefined {
  const measured = measurements.get(world)?.times ?? new Map<object, number>();
  const timesOf = ({ children, handle }: Scheduled): number[] =>
    children?.flatMap(timesOf) ?? [measured.get(handle) ?? []].flat();
  const times = stage ? timesOf(scheduledOf('getStageTime: the stage', world, stage)) : [...measured.values()];
  return times.length > 0 ? times.reduce((a, b) => a + b) : undefined;
}
