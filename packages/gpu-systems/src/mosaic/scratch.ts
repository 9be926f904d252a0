import { createBuffer, largestBinding } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';

/** How many command encoders may hold a pass's work at once, waiting to be submitted. */
export const ENCODERS_IN_FLIGHT = 4;

/**
 * The buffers of one pass on one device. A pass cannot see the game submit, so it counts encoders instead, and
 * neither overwrites nor destroys what the last few may use.
 */
export class Scratch {
  readonly gpu: Gpu;
  /** Goes up with each new encoder. */
  turn = 0;
  #encoder?: GPUCommandEncoder;
  #buffers = new Map<string, GPUBuffer>();
  #retired: { buffer: GPUBuffer; turn: number }[] = [];

  constructor(gpu: Gpu) {
    this.gpu = gpu;
  }

  begin(encoder: GPUCommandEncoder): void {
    if (encoder !== this.#encoder) this.turn++;
    this.#encoder = encoder;
    while (this.#retired.length > 0 && this.isSubmitted(this.#retired[0].turn)) this.#retired.shift()?.buffer.destroy();
  }

  isSubmitted(turn: number): boolean {
    return turn <= this.turn - ENCODERS_IN_FLIGHT;
  }

  /** A new buffer of zeros, in place of the last with this label. */
  replace(label: string, bytes: number, usage?: number): GPUBuffer {
    const buffer = createBuffer(this.gpu, label, bytes, usage);
    const old = this.#buffers.get(label);
    if (old) this.#retired.push({ buffer: old, turn: this.turn });
    this.#buffers.set(label, buffer);
    return buffer;
  }

  /** The buffer with this label, or a new one if it is too small. It grows with room to spare. */
  atLeast(label: string, bytes: number, usage?: number): GPUBuffer {
    const buffer = this.#buffers.get(label);
    if (buffer && buffer.size >= bytes) return buffer;
    const roomy = Math.min((buffer?.size ?? 0) * 1.5, largestBinding(this.gpu) - 16);
    return this.replace(label, Math.max(bytes, roomy), usage);
  }

  dispose(): void {
    for (const buffer of this.#buffers.values()) buffer.destroy();
    for (const { buffer } of this.#retired.splice(0)) buffer.destroy();
    this.#buffers.clear();
  }
}
