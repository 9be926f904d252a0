import { createBuffer, USAGE } from '../device/buffers.ts';
import { type Gpu, track } from '../device/gpu.ts';
import { reportFault } from './shapes.ts';

const OWN_CELLS_AT = 0;
const LOST_ENTITY_AT = 4;
/** How many drawings may pass between two reads that find the same fault. */
const LONGEST_GAP = 120;

/**
 * What the project kernel counts: the cells claimed, and an entity whose particle has no finite position.
 * It reads for itself, since a `Reader` goes out with a frame of the systems, which a pass may be drawn without.
 */
export class Tally {
  readonly buffer: GPUBuffer;
  #gpu: Gpu;
  #readable: GPUBuffer;
  #reading = false;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.buffer = createBuffer(gpu, "the mosaics' tally", 8);
    this.#readable = createBuffer(gpu, "the mosaics' faults", 4, USAGE.mapRead | USAGE.copyTarget);
  }

  releaseCells(encoder: GPUCommandEncoder): void {
    encoder.clearBuffer(this.buffer, OWN_CELLS_AT, 4);
  }

  /** Reports what earlier frames found. They were covered at the time: only the report comes late. */
  collectFaults(): void {
    if (this.#reading) return;
    this.#reading = true;
    const gpu = this.#gpu;
    const encoder = gpu.device.createCommandEncoder();
    encoder.copyBufferToBuffer(this.buffer, LOST_ENTITY_AT, this.#readable, 0, 4);
    encoder.clearBuffer(this.buffer, LOST_ENTITY_AT, 4);
    gpu.device.queue.submit([encoder.finish()]);
    const report = (): void => {
      if (this.#readable.mapState !== 'mapped') return;
      const [entity] = new Int32Array(this.#readable.getMappedRange());
      this.#readable.unmap();
      this.#reading = false;
      if (entity !== 0)
        reportFault(gpu, entity, 'the position of the particle that it follows is not finite.', LONGEST_GAP);
    };
    // Mapping fails only once the pass is disposed of or the device is lost, and then there is nothing to tell.
    track(gpu, this.#readable.mapAsync(USAGE.mapRead).then(report, report));
  }

  destroy(): void {
    this.buffer.destroy();
    this.#readable.destroy();
  }
}
