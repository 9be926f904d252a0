import { requestAdapter } from '../test/support/dawn.ts';

/** One line of the table. Times are in milliseconds. */
export interface Row {
  work: string;
  ms: number;
  /** What it is compared with, timed in the same run. */
  floor?: { name: string; ms: number };
  note?: string;
}

/** Checks its results, throws if they are wrong, and only then times them. */
export type Suite = () => AsyncGenerator<Row>;

const adapter = await requestAdapter();
const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;

export const gpuName = [adapter.info.device, adapter.info.description].filter(Boolean).join(', ');

/** Software rendering says nothing about speed, so suites shrink their work and only show that they run. */
export const isSoftware = adapter.info.isFallbackAdapter || /swiftshader/i.test(gpuName);

export const device = await adapter.requestDevice({
  requiredFeatures: ['timestamp-query'],
  requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
});
device.addEventListener('uncapturederror', ({ error }) => {
  console.error(error.message);
  process.exit(1);
});

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const BUSY_WORK = /* wgsl */ `
  @group(0) @binding(0) var<storage, read_write> sink: f32;
  @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
    var value = f32(id.x);
    for (var round = 0; round < 20000; round++) { value = cos(value) + 0.5; }
    if (value > 2.0) { sink = value; }
  }`;
const busyPipeline = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code: BUSY_WORK }) },
});
const busyGroup = device.createBindGroup({
  layout: busyPipeline.getBindGroupLayout(0),
  entries: [{ binding: 0, resource: { buffer: device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE }) } }],
});

function keepBusy(): void {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(busyPipeline);
  pass.setBindGroup(0, busyGroup);
  pass.dispatchWorkgroups(8192);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

/** An idle card runs at a sixth of its clock, and short runs never wake it. */
export async function heat(milliseconds = 1200): Promise<void> {
  for (const until = performance.now() + milliseconds; !isSoftware && performance.now() < until; ) {
    keepBusy();
    await device.queue.onSubmittedWorkDone();
  }
}

const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
const resolved = device.createBuffer({ size: 16, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
const readable = device.createBuffer({ size: 16, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });

function startTiming(): GPUCommandEncoder {
  const encoder = device.createCommandEncoder();
  encoder.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: 0 } }).end();
  return encoder;
}

async function endTiming(encoder: GPUCommandEncoder): Promise<number> {
  encoder.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: 1 } }).end();
  encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
  encoder.copyBufferToBuffer(resolved, 0, readable, 0, 16);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  const [start, end] = new BigUint64Array(readable.getMappedRange());
  readable.unmap();
  return Number(end - start) / 1e6;
}

/** The median GPU time of what `record` encodes, on a card that has just been heated. */
export async function timeEncoded(
  record: (encoder: GPUCommandEncoder) => void,
  { samples, repeats } = isSoftware ? { samples: 1, repeats: 1 } : { samples: 9, repeats: 20 },
): Promise<number> {
  const times: number[] = [];
  await heat();
  while (times.length < samples) {
    const encoder = startTiming();
    for (let repeat = 0; repeat < repeats; repeat++) record(encoder);
    times.push((await endTiming(encoder)) / repeats);
  }
  return median(times);
}

/** The GPU time of all that `work` submits. The card is busy meanwhile, so it never waits for the main thread. */
export function timeSubmitted(work: () => void): Promise<number> {
  if (!isSoftware) keepBusy();
  device.queue.submit([startTiming().finish()]);
  work();
  return endTiming(device.createCommandEncoder());
}
