import { statePer } from '@tessera-ecs/core/internal';
import { checkBinding, createBuffer, largestBinding, SMALLEST } from './buffers.ts';
import type { Gpu } from './gpu.ts';
import { type Memory, memoryOf, shareFate } from './memory.ts';
import { recorderOf } from './recorder.ts';

/** A buffer that is replaced by a larger one when needed, with room to spare so that this is rare. */
export class ReplaceableBuffer {
  /** That of the buffer, which is slow to ask. */
  size = 0;
  protected current?: GPUBuffer;
  protected readonly gpu: Gpu;
  protected readonly label: string;
  private readonly memory: Memory;
  private readonly retire: (old: GPUBuffer, successor?: GPUBuffer) => void;

  /** `retire` destroys a buffer once no work that is waiting to be submitted can use it. */
  constructor(gpu: Gpu, label: string, retire: (old: GPUBuffer, successor?: GPUBuffer) => void) {
    this.gpu = gpu;
    this.label = label;
    this.memory = memoryOf(gpu);
    this.retire = retire;
  }

  /** The buffer, with at least this many bytes. What is new is zeros. */
  fit(bytes = 0): GPUBuffer {
    const { gpu, current: old, memory } = this;
    if (old && memory.failures > 0 && memory.failed.has(old)) return this.refit(old, bytes);
    if (old && this.size >= bytes) return old;
    const grown = createBuffer(gpu, this.label, old && this.size > SMALLEST ? withHeadroom(gpu, bytes) : bytes);
    if (old) this.retire(old, grown);
    return this.adopt(grown);
  }

  destroy(): void {
    if (this.current) this.retire(this.current);
    this.current = undefined;
  }

  /** In place of one that the GPU had no memory for. This suits a buffer that is written afresh for each use. */
  protected refit(failed: GPUBuffer, bytes: number): GPUBuffer {
    const buffer = createBuffer(this.gpu, this.label, bytes);
    this.retire(failed);
    return this.adopt(buffer);
  }

  protected adopt(buffer: GPUBuffer): GPUBuffer {
    this.current = buffer;
    this.size = buffer.size;
    return buffer;
  }
}

/** How a buffer that the GPU had no memory for is being asked for again. */
interface Retry {
  /** The most bytes that have been asked of it in this frame, and in the last that asked for any. */
  asked: number;
  wanted: number;
  /** The bytes of the last try, and the frames since. */
  tried: number;
  frames: number;
  spare?: GPUBuffer;
}

/** Nothing tells when memory has come free. A smaller size is tried at once. */
const RETRY_FRAMES = 60;

const retriesOf = statePer((_: Gpu) => new Map<GrowingBuffer, Retry>());

/** One for the work that the frame's recorder submits. */
export class GrowingBuffer extends ReplaceableBuffer {
  constructor(gpu: Gpu, label: string, keepsContents = false) {
    super(gpu, label, (old, successor) => {
      if (successor && keepsContents) {
        recorderOf(gpu).copy(old, 0, successor, 0, old.size);
        shareFate(gpu, successor, old);
      }
      recorderOf(gpu).retire(old);
    });
  }

  /** For the start of a frame. Returns the buffers that have memory again, and hold zeros for their users to fill. */
  static regain(gpu: Gpu): GrowingBuffer[] {
    return [...retriesOf(gpu)].flatMap(([buffer, retry]) => (buffer.tryAgain(retry) ? [buffer] : []));
  }

  override destroy(): void {
    super.destroy();
    retriesOf(this.gpu).get(this)?.spare?.destroy();
    retriesOf(this.gpu).delete(this);
  }

  /** Zeros must not pass for what it held, so it stays as it is, and the recorder skips its commands, until `regain`. */
  protected override refit(failed: GPUBuffer, bytes: number): GPUBuffer {
    checkBinding(this.gpu, this.label, bytes);
    const retry = retriesOf(this.gpu).get(this) ?? this.watch();
    retry.asked = Math.max(retry.asked, bytes);
    return failed;
  }

  protected override adopt(buffer: GPUBuffer): GPUBuffer {
    super.adopt(buffer);
    // Its user may never ask for it again, and so never find that it has failed.
    if (memoryOf(this.gpu).doubtful.has(buffer)) this.watch();
    return buffer;
  }

  private watch(): Retry {
    const retry = { asked: 0, wanted: this.size, tried: this.size, frames: 0 };
    retriesOf(this.gpu).set(this, retry);
    return retry;
  }

  private tryAgain(retry: Retry): boolean {
    const { doubtful, failed } = memoryOf(this.gpu);
    const { spare } = retry;
    if (this.current && !failed.has(this.current)) {
      if (!doubtful.has(this.current)) retriesOf(this.gpu).delete(this);
      return false;
    }
    [retry.wanted, retry.asked] = [retry.asked || retry.wanted, 0];
    if (spare && doubtful.has(spare)) return false;
    retry.spare = undefined;
    if (spare && !failed.has(spare)) {
      super.destroy();
      this.adopt(spare);
      return retriesOf(this.gpu).delete(this);
    }
    spare?.destroy();
    if (retry.wanted < retry.tried || ++retry.frames >= RETRY_FRAMES) {
      Object.assign(retry, { tried: retry.wanted, frames: 0, spare: createBuffer(this.gpu, this.label, retry.wanted) });
    }
    return false;
  }
}

export const withHeadroom = (gpu: Gpu, bytes: number): number =>
  Math.max(bytes, Math.min(bytes * 1.25 + 1024, largestBinding(gpu) - 16));
