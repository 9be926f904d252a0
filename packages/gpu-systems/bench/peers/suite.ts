import { stepOfCircles } from '../circles.ts';
import { checkClose, MILLION, radiusFor, uniformPoints } from '../cloud.ts';
import { densityAt } from '../density.ts';
import { device, isSoftware, type Row, timeEncoded } from '../harness.ts';
import { countingSort, fixedSlots, type PeerGrid } from './grids.ts';
import { createStorage, readFloats, type Step } from './kernels.ts';

function createCloud(count: number) {
  const points = uniformPoints(count).map((value) => value + 0.5);
  const padded = new Float32Array(count * 4).map((_, k) => points[k - (k >> 2)] ?? 0);
  const samples = Array.from({ length: 8 }, (_, k) => (k * count) / 8);
  return { points, samples, radius: radiusFor(count), upload: () => createStorage(count * 16, padded) };
}

function record(encoder: GPUCommandEncoder, steps: Step[]): void {
  const pass = encoder.beginComputePass();
  for (const step of steps) step(pass);
  pass.end();
}

function runOnce(steps: Step[], results: GPUBuffer): Promise<Float32Array> {
  const encoder = device.createCommandEncoder();
  record(encoder, steps);
  device.queue.submit([encoder.finish()]);
  return readFloats(results);
}

async function timeDensity(name: string, grid: PeerGrid, count: number): Promise<Row> {
  const work = `${name}: Density, ${count.toLocaleString('en')}`;
  const { points, samples, radius, upload } = createCloud(count);
  const results = createStorage(count * 8);
  const steps = grid(upload(), count, radius, {
    arrays: { results: ['read_write', 'vec2f', results] },
    begin: 'var found = vec2f();',
    visit: `let weight = 1.0 - squared / ${radius ** 2}; found += vec2f(1.0, weight * weight * weight);`,
    finish: 'results[slot] = found;',
  });
  const found = await runOnce(steps, results);
  for (const k of samples)
    checkClose(work, [found[2 * k] - 1, found[2 * k + 1] - 1], densityAt(points, k, radius), 1e-3);
  return { work, ms: await timeEncoded((encoder) => record(encoder, steps)) };
}

async function timeCircles(name: string, count: number): Promise<Row> {
  const work = `${name}: Circles, ${count.toLocaleString('en')}`;
  const { points, samples, radius, upload } = createCloud(count);
  const [start, positions] = [upload(), upload()];
  const steps = countingSort(positions, count, radius, {
    arrays: { moved: ['read_write', 'vec4f', positions] },
    begin: 'var push = vec4f();',
    visit: /* wgsl */ `if (squared > 0.0) {
      let distance = sqrt(squared);
      push += vec4f(offset * (sin(distance * ${(-2 * Math.PI) / radius}) * ${0.025 * radius} / distance), 1.0);
    }`,
    finish: 'moved[slot] = vec4f(me + push.xyz / max(push.w, 1.0), 0.0);',
  });
  const moved = await runOnce(steps, positions);
  for (const k of samples)
    checkClose(work, [...moved.subarray(4 * k, 4 * k + 3)], stepOfCircles(points, k, radius), radius * 2e-5);
  const repeat = isSoftware ? 2 : 200;
  const run = (encoder: GPUCommandEncoder): void => {
    encoder.copyBufferToBuffer(start, 0, positions, 0, start.size);
    record(encoder, Array(repeat).fill(steps).flat());
  };
  return { work, ms: (await timeEncoded(run, { samples: 3, repeats: 1 })) / repeat };
}

/** Density and Circles in plain WGSL, without Tessera. */
export async function* peers(): AsyncGenerator<Row> {
  for (const count of [MILLION / 8, MILLION]) {
    yield await timeDensity('Fixed slots', fixedSlots, count);
    yield await timeDensity('Hand-written', countingSort, count);
    yield await timeCircles('Hand-written', count);
  }
}
