import { createBuffer, largestBinding, SMALLEST } from './buffers.ts';
import type { Gpu } from './gpu.ts';
import { recorderOf } from './recorder.ts';

/** A buffer that is replaced by a larger one when needed, with room to spare so that this is rare. */
export class GrowingBuffer {
  private current?: GPUBuffer;
  private readonly gpu: Gpu;
  private readonly label: string;
  private readonly keepsContents: boolean;

  constructor(gpu: Gpu, label: string, keepsContents = false) {
    this.gpu = gpu;
    this.label = label;
    this.keepsContents = keepsContents;
  }

  /** The buffer, with at least this many bytes. What is new is zeros. */
  fit(bytes = 0): GPUBuffer {
    const { gpu, current: old } = this;
    if (old && old.size >= bytes) return old;
    this.current = createBuffer(gpu, this.label, old && old.size > SMALLEST ? withHeadroom(gpu, bytes) : bytes);
    if (old && this.keepsContents) recorderOf(gpu).copy(old, 0, this.current, 0, old.size);
    recorderOf(gpu).retire(old);
    return this.current;
  }

  destroy(): void {
    recorderOf(this.gpu).retire(this.current);
    this.current = undefined;
  }
}

export const withHeadroom = (gpu: Gpu, bytes: number): number =>
  Math.max(bytes, Math.min(bytes * 1.25 + 1024, largestBinding(gpu) - 16));
