import { createBuffer, largestBinding, SMALLEST } from './buffers.ts';
import type { Gpu } from './gpu.ts';
import { recorderOf } from './recorder.ts';

/** A buffer that is replaced by a larger one when needed, with room to spare so that this is rare. */
export class ReplaceableBuffer {
  private current?: GPUBuffer;
  private readonly gpu: Gpu;
  private readonly label: string;
  private readonly retire: (old: GPUBuffer, successor?: GPUBuffer) => void;

  /** `retire` destroys a buffer once no work that is waiting to be submitted can use it. */
  constructor(gpu: Gpu, label: string, retire: (old: GPUBuffer, successor?: GPUBuffer) => void) {
    this.gpu = gpu;
    this.label = label;
    this.retire = retire;
  }

  /** The buffer, with at least this many bytes. What is new is zeros. */
  fit(bytes = 0): GPUBuffer {
    const { gpu, current: old } = this;
    if (old && old.size >= bytes) return old;
    this.current = createBuffer(gpu, this.label, old && old.size > SMALLEST ? withHeadroom(gpu, bytes) : bytes);
    if (old) this.retire(old, this.current);
    return this.current;
  }

  destroy(): void {
    if (this.current) this.retire(this.current);
    this.current = undefined;
  }
}

/** One for the work that the frame's recorder submits. */
export class GrowingBuffer extends ReplaceableBuffer {
  constructor(gpu: Gpu, label: string, keepsContents = false) {
    super(gpu, label, (old, successor) => {
      if (successor && keepsContents) recorderOf(gpu).copy(old, 0, successor, 0, old.size);
      recorderOf(gpu).retire(old);
    });
  }
}

export const withHeadroom = (gpu: Gpu, bytes: number): number =>
  Math.max(bytes, Math.min(bytes * 1.25 + 1024, largestBinding(gpu) - 16));
