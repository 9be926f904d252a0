import { createWorld, type World } from 'bitecs';
import {
  addStage,
  attachDevice,
  createPool,
  getStageTime,
  setDelta,
  settle,
  spawnParticles,
  tesseraSystem,
  timeStages,
} from 'tessera-ecs';

export function createLabWorld(device: GPUDevice): World {
  const world = createWorld();
  attachDevice(world, device);
  setDelta(world, 1 / 60);
  return world;
}

export const runFrame = (world: World): Promise<void> => settle(tesseraSystem(world));

export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Takes at least `least` samples, and goes on until `milliseconds` have passed. */
export async function collect(least: number, milliseconds: number, sample: () => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  const until = performance.now() + milliseconds;
  while (samples.length < least || performance.now() < until) samples.push(await sample());
  return samples;
}

/** Browsers round times to as much as 0.1 ms. That cancels out in a mean, and would not in a median. */
export const meanOf = (times: number[]): number => times.reduce((a, b) => a + b) / times.length;

/** Frames go in batches, so that the wait for the last is a small part of the time. */
async function timeByWallClock(world: World, frames: number): Promise<number> {
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) tesseraSystem(world);
  await settle(world);
  const elapsed = performance.now() - start;
  return elapsed < 100 ? timeByWallClock(world, frames * 4) : elapsed / frames;
}

/** The GPU's milliseconds for a frame: by its timestamps, or else by the wall clock. */
export async function timeFrame(world: World): Promise<number> {
  if (!timeStages(world)) return timeByWallClock(world, 1);
  return meanOf(await collect(3, 200, () => runFrame(world).then(() => getStageTime(world) as number)));
}

/** An idle GPU runs at a fraction of its clock, and short work never wakes it. Returns a way to load it for a while. */
export function createHeater(device: GPUDevice, threads: number): (milliseconds: number) => Promise<void> {
  const world = createLabWorld(device);
  const particles = createPool(world, { capacity: threads, attributes: { warmth: 'f32' } });
  spawnParticles(world, particles, { warmth: new Float32Array(threads) });
  const wgsl = 'for (var turn = 0; turn < 4000; turn++) { me.warmth = sin(me.warmth + 1); }';
  addStage(world, { name: 'heat', particles, writes: ['warmth'], wgsl });
  return async (milliseconds) => {
    for (const until = performance.now() + milliseconds; performance.now() < until; ) {
      for (let frame = 0; frame < 8; frame++) tesseraSystem(world);
      await settle(world);
    }
  };
}
