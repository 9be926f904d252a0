/** The slots in one word of `SlotBits`. */
export const PAGE = 32;

/**
 * How some slots travel to or from the GPU. Well-filled pages move whole, as plain copies, and the other slots
 * one by one. In transit, a field's values are the pages' followed by the loose slots'.
 */
export interface Route {
  /** Pairs: a page's number, and the bits of its slots that count. */
  readonly pages: Uint32Array;
  readonly loose: Uint32Array;
  /** Pairs: the first slot and the length of each run of consecutive pages. */
  readonly runs: readonly number[];
  /** The values of one field. */
  readonly length: number;
}

export const looseRoute = (slots: ArrayLike<number>): Route => ({
  pages: new Uint32Array(0),
  loose: new Uint32Array(slots),
  runs: [],
  length: slots.length,
});

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A page moves whole if at least `fill` of its slots are set. */
export function planRoute(words: Uint32Array, fill: number): Route {
  let pageCount = 0;
  let looseCount = 0;
  for (let page = 0; page < words.length; page++) {
    const count = countBits(words[page]);
    if (count >= fill) pageCount++;
    else looseCount += count;
  }

  const pages = new Uint32Array(pageCount * 2);
  const loose = new Uint32Array(looseCount);
  const runs: number[] = [];
  for (let page = 0, nextPage = 0, nextLoose = 0; page < words.length; page++) {
    if (countBits(words[page]) < fill) {
      for (let bits = words[page] | 0; bits !== 0; bits &= bits - 1)
        loose[nextLoose++] = page * PAGE + 31 - Math.clz32(bits & -bits);
      continue;
    }
    if (nextPage > 0 && pages[nextPage - 2] === page - 1) runs[runs.length - 1] += PAGE;
    else runs.push(page * PAGE, PAGE);
    pages[nextPage++] = page;
    pages[nextPage++] = words[page];
  }
  return { pages, loose, runs, length: pageCount * PAGE + looseCount };
}
