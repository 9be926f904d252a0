import { checkBinding, roundUp, USAGE } from './buffers.ts';
import { type Gpu, track } from './gpu.ts';
import { withHeadroom } from './growing-buffer.ts';
import { type Views, viewsOf } from './layout.ts';
import { allocate, memoryOf } from './memory.ts';
import { recorderOf } from './recorder.ts';

const DEPTH = 3;

/** Sends megabytes each frame through mapped buffers that are used again, which costs one `memcpy`. */
export class Writer {
  private staging: GPUBuffer[] = [];
  private readonly gpu: Gpu;
  private readonly label: string;

  constructor(gpu: Gpu, label: string) {
    this.gpu = gpu;
    this.label = label;
  }

  /** Returns false, and writes nothing, while the GPU still has every staging buffer. */
  write(target: GPUBuffer, bytes: number, fill: (data: Views) => void): boolean {
    const { gpu } = this;
    if (bytes > (this.staging[0]?.size ?? 0)) this.grow(bytes);
    const buffer = this.staging.find((each) => each.mapState === 'mapped' && !memoryOf(gpu).failed.has(each));
    if (!buffer) return false;
    fill(viewsOf(buffer.getMappedRange(0, bytes)));
    buffer.unmap();
    recorderOf(gpu).copy(buffer, 0, target, 0, bytes);
    // A map fails only for a cause that is reported elsewhere, or because the buffer has been destroyed.
    recorderOf(gpu).afterSubmit(() =>
      track(
        gpu,
        buffer.mapAsync(USAGE.mapWrite).catch(() => {}),
      ),
    );
    return true;
  }

  destroy(): void {
    for (const buffer of this.staging.splice(0)) recorderOf(this.gpu).retire(buffer);
  }

  private grow(bytes: number): void {
    const { gpu, label } = this;
    checkBinding(gpu, label, bytes);
    const size = roundUp(this.staging.length === 0 ? bytes : withHeadroom(gpu, bytes), 16);
    const descriptor = { label, size, usage: USAGE.mapWrite | USAGE.copySource, mappedAtCreation: true };
    this.destroy();
    this.staging = Array.from({ length: DEPTH }, () => allocate(gpu, descriptor));
  }
}
