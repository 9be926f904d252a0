import type { NumberArray } from '../attributes/types.ts';
import type { Route } from './route.ts';

/** The values of a route's slots, on their way to or from the GPU. */
export type Transit = Float32Array | Uint32Array | Int32Array;

type TypedArray = Exclude<NumberArray, number[]>;

// These loops take four values a turn, which is two to three times as fast, since the engine checks its arrays
// again on every turn. Number arrays have loops of their own: one that meets many kinds of array slows down for all.

/** Copies one field of a component into `transit`, from `start` on. What a number array lacks is zero. */
export function gatherField({ runs, loose }: Route, field: NumberArray, transit: Transit, start: number): void {
  let at = start;
  for (let run = 0; run < runs.length; at += runs[run + 1], run += 2) {
    if (Array.isArray(field)) gatherNumbers(field, runs[run], runs[run + 1], transit, at);
    else transit.set(field.subarray(runs[run], runs[run] + runs[run + 1]), at);
  }
  if (Array.isArray(field)) for (let k = 0; k < loose.length; k++) transit[at + k] = field[loose[k]] ?? 0;
  else gatherLoose(field, loose, transit, at);
}

/** Asking each value whether it is missing would box it. A gap reads as NaN, which shows in the sum. */
function gatherNumbers(field: number[], first: number, length: number, transit: Transit, start: number): void {
  const whole = Math.max(0, Math.min(length, field.length - first)) & ~3;
  let sum = 0;
  for (let slot = first, at = start; slot < first + whole; slot += 4, at += 4) {
    const a = +field[slot];
    const b = +field[slot + 1];
    const c = +field[slot + 2];
    const d = +field[slot + 3];
    transit[at] = a;
    transit[at + 1] = b;
    transit[at + 2] = c;
    transit[at + 3] = d;
    sum += a + b + (c + d);
  }
  for (let k = Number.isNaN(sum) ? 0 : whole; k < length; k++) transit[start + k] = field[first + k] ?? 0;
}

function gatherLoose(field: TypedArray, slots: Uint32Array, transit: Transit, start: number): void {
  let k = 0;
  for (let at = start; k + 4 <= slots.length; k += 4, at += 4) {
    transit[at] = field[slots[k]];
    transit[at + 1] = field[slots[k + 1]];
    transit[at + 2] = field[slots[k + 2]];
    transit[at + 3] = field[slots[k + 3]];
  }
  for (; k < slots.length; k++) transit[start + k] = field[slots[k]];
}

/** The reverse of `gatherField`, for a route whose pages are all full. */
export function scatterField({ runs, loose }: Route, field: NumberArray, transit: Transit, start: number): void {
  let at = start;
  for (let run = 0; run < runs.length; at += runs[run + 1], run += 2) {
    if (Array.isArray(field)) scatterNumbers(field, runs[run], runs[run + 1], transit, at);
    else field.set(transit.subarray(at, at + runs[run + 1]), runs[run]);
  }
  if (Array.isArray(field)) for (let k = 0; k < loose.length; k++) field[loose[k]] = transit[at + k];
  else scatterLoose(field, loose, transit, at);
}

function scatterNumbers(field: number[], first: number, length: number, transit: Transit, start: number): void {
  for (let slot = first, at = start; slot < first + length; slot += 4, at += 4) {
    const a = transit[at];
    const b = transit[at + 1];
    const c = transit[at + 2];
    const d = transit[at + 3];
    field[slot] = a;
    field[slot + 1] = b;
    field[slot + 2] = c;
    field[slot + 3] = d;
  }
}

function scatterLoose(field: TypedArray, slots: Uint32Array, transit: Transit, start: number): void {
  let k = 0;
  for (let at = start; k + 4 <= slots.length; k += 4, at += 4) {
    field[slots[k]] = transit[at];
    field[slots[k + 1]] = transit[at + 1];
    field[slots[k + 2]] = transit[at + 2];
    field[slots[k + 3]] = transit[at + 3];
  }
  for (; k < slots.length; k++) field[slots[k]] = transit[start + k];
}
