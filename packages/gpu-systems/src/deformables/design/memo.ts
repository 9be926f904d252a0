type Part = Float32Array | Uint32Array | undefined;

function digest(parts: Part[]): string {
  let [a, b] = [0, 0];
  for (const part of parts) {
    for (const word of part ? new Uint32Array(part.buffer, part.byteOffset, part.length) : []) {
      a = Math.imul(a ^ (a >>> 15) ^ word, 0x9e3779b1);
      b = Math.imul((b ^ (b >>> 13)) + word, 0x85ebca6b);
    }
  }
  return `${a} ${b} ${parts.map((part) => part?.length)}`;
}

/** Makes one thing of the same numbers, for as long as anybody keeps it. So a crowd's capes share their work and memory. */
export function createMemo<Made extends object>(): (parts: Part[], make: () => Made) => Made {
  const known = new Map<string, WeakRef<Made>>();
  const registry = new FinalizationRegistry((key: string) => known.get(key)?.deref() || known.delete(key));
  return (parts, make) => {
    const key = digest(parts);
    const old = known.get(key)?.deref();
    if (old) return old;
    const made = make();
    known.set(key, new WeakRef(made));
    registry.register(made, key);
    return made;
  };
}
