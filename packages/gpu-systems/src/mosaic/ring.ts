import { createBuffer, roundUp, USAGE } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { ENCODERS_IN_FLIGHT, type InFlight } from './in-flight.ts';

/** Where one encoding's inputs begin, in bytes. */
export interface Section {
  buffer: GPUBuffer;
  offset: number;
}

/** A whole number of shapes, and of the 256 bytes to which a device may align a uniform. The view fits in one. */
export const ALIGNMENT = 1792;

/**
 * Gives each encoding a section of its own, since `writeBuffer` takes effect before the whole submission: a second
 * camera would otherwise overwrite the first. An `Arena` starts over at each submission, which a pass never sees.
 */
export class Ring {
  #gpu: Gpu;
  #inFlight: InFlight;
  #buffer?: GPUBuffer;
  /** The turn in which each section was last taken. */
  #turns: number[] = Array(ENCODERS_IN_FLIGHT).fill(Number.NEGATIVE_INFINITY);
  #next = 0;
  /** As long as one section, to fill before it is uploaded. */
  staging = new ArrayBuffer(0);

  constructor(gpu: Gpu, inFlight: InFlight) {
    this.#gpu = gpu;
    this.#inFlight = inFlight;
  }

  take(bytes: number): Section {
    const section = { buffer: this.#reserve(bytes), offset: this.#next * this.staging.byteLength };
    this.#turns[this.#next] = this.#inFlight.turn;
    this.#next = (this.#next + 1) % this.#turns.length;
    return section;
  }

  destroy(): void {
    this.#buffer?.destroy();
  }

  #reserve(bytes: number): GPUBuffer {
    const isFree = this.#inFlight.isSubmitted(this.#turns[this.#next]);
    const room = this.staging.byteLength;
    if (this.#buffer && isFree && bytes <= room) return this.#buffer;

    const sectionBytes = bytes <= room ? room : roundUp(1.5 * bytes, ALIGNMENT);
    const sections = this.#turns.length * (isFree ? 1 : 2);
    const usage = USAGE.uniform | USAGE.storage | USAGE.copyTarget;
    const buffer = createBuffer(this.#gpu, "the mosaics' shapes", sections * sectionBytes, usage);
    this.#inFlight.retire(this.#buffer);
    this.#buffer = buffer;
    this.#turns = Array(sections).fill(Number.NEGATIVE_INFINITY);
    this.#next = 0;
    this.staging = new ArrayBuffer(sectionBytes);
    return buffer;
  }
}
