import { statePer } from '@tessera-ecs/core/internal';
import { type Gpu, track } from './gpu.ts';

/**
 * WebGPU hands out a buffer at once and says later that there was no memory for it. Any command that uses such a
 * buffer voids its whole submission, so until the verdict is in, its commands go apart from the rest.
 */
export interface Memory {
  /** The verdicts that are still out. */
  readonly doubtful: Map<object, Promise<unknown>>;
  readonly failed: WeakSet<object>;
  failures: number;
  /** The labels that the game has been told of, so that asking again tells it nothing more. */
  readonly lacking: Set<string | undefined>;
}

export const memoryOf = /* @__PURE__ */ statePer(
  (_: Gpu): Memory => ({ doubtful: new Map(), failed: new WeakSet(), failures: 0, lacking: new Set() }),
);

/** A device that has no room for less than this is past saving. */
const DOUBTFUL_BYTES = 1 << 20;

const noMemory = ({ label, size }: GPUBufferDescriptor, cause: { message: string }): Error =>
  new Error(
    `The GPU has no memory left for ${label} (${size} bytes), so what needs that has stopped. ` +
      `It starts again once there is room: free some, or make it smaller. ${cause.message}`,
  );

export function allocate(gpu: Gpu, descriptor: GPUBufferDescriptor): GPUBuffer {
  const memory = memoryOf(gpu);
  let buffer: GPUBuffer;
  gpu.device.pushErrorScope('out-of-memory');
  try {
    buffer = gpu.device.createBuffer(descriptor);
  } catch (error) {
    // A buffer that starts mapped fails at once. A scope left open would swallow the game's own errors.
    track(gpu, gpu.device.popErrorScope());
    throw noMemory(descriptor, error as Error);
  }
  const verdict = gpu.device.popErrorScope().then((error) => {
    memory.doubtful.delete(buffer);
    if (!error) return void memory.lacking.delete(descriptor.label);
    memory.failed.add(buffer);
    memory.failures++;
    if (memory.lacking.has(descriptor.label)) return;
    memory.lacking.add(descriptor.label);
    throw noMemory(descriptor, error);
  });
  if (descriptor.size >= DOUBTFUL_BYTES) memory.doubtful.set(buffer, verdict);
  track(gpu, verdict);
  return buffer;
}

/** A buffer that was to be filled from one without memory holds nothing of use, and counts as without memory too. */
export function shareFate(gpu: Gpu, buffer: GPUBuffer, source: GPUBuffer): void {
  const { doubtful, failed } = memoryOf(gpu);
  if (failed.has(source)) failed.add(buffer);
  if (!doubtful.has(source)) return;
  const verdict = Promise.allSettled([doubtful.get(source), doubtful.get(buffer)]).then(() => {
    if (failed.has(source)) failed.add(buffer);
    if (doubtful.get(buffer) === verdict) doubtful.delete(buffer);
  });
  doubtful.set(buffer, verdict);
}
