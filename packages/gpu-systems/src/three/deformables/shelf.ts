type Words = Float32Array | Uint32Array;

const bitsOf = ({ buffer, byteOffset, length }: Words): Uint32Array => new Uint32Array(buffer, byteOffset, length);

function hashOf(key: Uint32Array[]): number {
  let hash = 0;
  for (const words of key) {
    for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at] ^ (hash >>> 15), 0x9e3779b1);
  }
  return hash;
}

function isSame(a: Uint32Array, b: Uint32Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** Keeps one item for all who ask with equal numbers, such as a hundred capes, until the last has let go of it. */
export class Shelf<Item> {
  private readonly entries = new Map<number, { key: Uint32Array[]; item: Item; users: number }[]>();
  private readonly free: (item: Item) => void;

  constructor(free: (item: Item) => void) {
    this.free = free;
  }

  /** The arrays must not change. `releases` gets the function that lets go. */
  borrow(arrays: Words[], create: () => Item, releases: (() => void)[]): Item {
    const key = arrays.map(bitsOf);
    const hash = hashOf(key);
    const alike = this.entries.get(hash) ?? [];
    const known = alike.find((other) => other.key.every((words, k) => isSame(words, key[k])));
    const entry = known ?? { key, item: create(), users: 0 };
    if (!known) this.entries.set(hash, [...alike, entry]);
    entry.users++;
    releases.push(() => {
      if (--entry.users > 0) return;
      const others = this.entries.get(hash)?.filter((other) => other !== entry) ?? [];
      if (others.length > 0) this.entries.set(hash, others);
      else this.entries.delete(hash);
      this.free(entry.item);
    });
    return entry.item;
  }
}
