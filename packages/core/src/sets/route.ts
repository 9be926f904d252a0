import type { NumberArray } from '../attributes/types.ts';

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
  loose: Uint32Array.from(slots),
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

export type Transit = Float32Array | Uint32Array | Int32Array;

// Number arrays have loops of their own, since a loop that meets many kinds of array slows down for all.

/** Copies one field of a component into `transit`, from `start` on. What a number array lacks is zero. */
export function gatherField({ runs, loose }: Route, field: NumberArray, transit: Transit, start: number): void {
  let at = start;
  for (let run = 0; run < runs.length; at += runs[run + 1], run += 2) {
    if (Array.isArray(field)) gatherNumbers(field, runs[run], runs[run + 1], transit, at);
    else transit.set(field.subarray(runs[run], runs[run] + runs[run + 1]), at);
  }
  if (Array.isArray(field)) for (let k = 0; k < loose.length; k++) transit[at + k] = field[loose[k]] ?? 0;
  else for (let k = 0; k < loose.length; k++) transit[at + k] = field[loose[k]];
}

function gatherNumbers(field: number[], first: number, length: number, transit: Transit, at: number): void {
  const present = Math.max(0, Math.min(length, field.length - first));
  for (let k = 0; k < present; k++) transit[at + k] = field[first + k] ?? 0;
  transit.fill(0, at + present, at + length);
}

/** The reverse of `gatherField`, for a route whose pages are all full. */
export function scatterField({ runs, loose }: Route, field: NumberArray, transit: Transit, start: number): void {
  let at = start;
  for (let run = 0; run < runs.length; at += runs[run + 1], run += 2) {
    if (Array.isArray(field)) scatterNumbers(field, runs[run], runs[run + 1], transit, at);
    else field.set(transit.subarray(at, at + runs[run + 1]), runs[run]);
  }
  if (Array.isArray(field)) for (let k = 0; k < loose.length; k++) field[loose[k]] = transit[at + k];
  else for (let k = 0; k < loose.length; k++) field[loose[k]] = transit[at + k];
}

function scatterNumbers(field: number[], first: number, length: number, transit: Transit, at: number): void {
  for (let k = 0; k < length; k++) field[first + k] = transit[at + k];
}
