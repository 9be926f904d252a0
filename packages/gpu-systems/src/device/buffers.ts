import type { Gpu } from './gpu.ts';
import { allocate } from './memory.ts';

/** WebGPU's usage flags, spelt out because Node has no `GPUBufferUsage` unless the program installs it. */
export const USAGE = {
  mapRead: 1,
  mapWrite: 2,
  copySource: 4,
  copyTarget: 8,
  uniform: 64,
  storage: 128,
  indirect: 256,
  queryResolve: 512,
};

const STORAGE = USAGE.storage | USAGE.copySource | USAGE.copyTarget;

/** The bytes of a buffer that holds nothing yet: enough to bind as an array of anything. */
export const SMALLEST = 16;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** The most bytes that a shader can bind at once. */
export const largestBinding = ({ device }: Gpu): number =>
  Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);

/** Refuses what the device cannot bind, before anything is allocated. */
export const checkBinding = (gpu: Gpu, label: string, bytes: number): void =>
  checkBytes(label, bytes, largestBinding(gpu));

export function checkBytes(label: string, bytes: number, largest: number): void {
  if (bytes <= largest) return;
  throw new Error(
    `Tessera needs ${bytes} bytes for ${label}, and this device binds at most ${largest}. ` +
      'Use less, or raise maxStorageBufferBindingSize and maxBufferSize in the requiredLimits of requestDevice.',
  );
}

/** `label` reads as a noun in errors: "the cells of grid 3". The buffer starts as zeros. */
export function createBuffer(gpu: Gpu, label: string, bytes: number, usage: number = STORAGE): GPUBuffer {
  checkBinding(gpu, label, bytes);
  const size = roundUp(Math.max(bytes, SMALLEST), 16);
  return allocate(gpu, { label, size, usage });
}
