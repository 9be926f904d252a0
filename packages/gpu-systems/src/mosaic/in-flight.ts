/** How many command encoders may hold a pass's work at once, waiting to be submitted. */
export const ENCODERS_IN_FLIGHT = 4;

/**
 * A pass cannot see the game submit, so it counts encoders instead, and neither overwrites nor destroys what the
 * last few may use.
 */
export class InFlight {
  /** Goes up with each new encoder. */
  turn = 0;
  #encoder?: GPUCommandEncoder;
  #retired: { buffer: GPUBuffer; turn: number }[] = [];

  begin(encoder: GPUCommandEncoder): void {
    if (encoder !== this.#encoder) this.turn++;
    this.#encoder = encoder;
    while (this.#retired.length > 0 && this.isSubmitted(this.#retired[0].turn)) this.#retired.shift()?.buffer.destroy();
  }

  isSubmitted(turn: number): boolean {
    return turn <= this.turn - ENCODERS_IN_FLIGHT;
  }

  retire(buffer: GPUBuffer | undefined): void {
    if (buffer) this.#retired.push({ buffer, turn: this.turn });
  }

  destroy(): void {
    for (const { buffer } of this.#retired.splice(0)) buffer.destroy();
  }
}
