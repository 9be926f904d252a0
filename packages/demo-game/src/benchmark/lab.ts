import { createWorld, type World } from 'bitecs';
import { addStage, attachDevice, createPool, setDelta, settle, spawnParticles, tesseraSystem } from 'tessera-ecs';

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
