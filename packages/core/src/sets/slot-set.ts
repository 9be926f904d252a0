/** A copy of `values` that has room for `length`, or `values` itself if it has. */
export function withRoom<Values extends Uint32Array | Int32Array | Float32Array | Float64Array>(
  values: Values,
  length: number,
): Values {
  if (length <= values.length) return values;
  const grown = new (values.constructor as new (length: number) => Values)(Math.max(length, values.length * 2));
  grown.set(values);
  return grown;
}

/** Slots as bits, so that sets of a million combine in microseconds. */
export class SlotBits {
  words: Uint32Array = new Uint32Array(0);

  has(slot: number): boolean {
    return slot >>> 5 < this.words.length && (this.words[slot >>> 5] & (1 << slot)) !== 0;
  }

  add(slot: number): void {
    this.words = withRoom(this.words, (slot >>> 5) + 1);
    this.words[slot >>> 5] |= 1 << slot;
  }

  delete(slot: number): void {
    this.words[slot >>> 5] &= ~(1 << slot);
  }
}

/** The slots that are in any of `within` and in none of `without`. */
export function combineBits(within: readonly SlotBits[], without: readonly SlotBits[] = []): Uint32Array {
  const combined = new Uint32Array(Math.max(0, ...within.map(({ words }) => words.length)));
  for (const { words } of within) for (let k = 0; k < words.length; k++) combined[k] |= words[k];
  for (const { words } of without) {
    for (let k = Math.min(words.length, combined.length) - 1; k >= 0; k--) combined[k] &= ~words[k];
  }
  return combined;
}

/** Slots in the order added, each once. Unlike a `Set`, it stays quick at a million. */
export class SlotList {
  slots: number[] = [];
  private readonly bits = new SlotBits();

  has(slot: number): boolean {
    return this.bits.has(slot);
  }

  add(slot: number): void {
    if (this.bits.has(slot)) return;
    this.bits.add(slot);
    this.slots.push(slot);
  }

  clear(): void {
    if (this.slots.length === 0) return;
    for (const slot of this.slots) this.bits.delete(slot);
    this.slots = [];
  }
}
