import { distance } from 'fastest-levenshtein';

/** What a number has to be, in the words that the error uses. */
const RULES = {
  finite: [(n) => Number.isFinite(n), 'a finite number'],
  positive: [(n) => Number.isFinite(n) && n > 0, 'a finite number above 0'],
  nonNegative: [(n) => Number.isFinite(n) && n >= 0, 'a finite number of 0 or more'],
  count: [(n) => Number.isInteger(n) && n > 0, 'a whole number of 1 or more'],
  whole: [(n) => Number.isInteger(n) && n >= 0, 'a whole number of 0 or more'],
  share: [(n) => n >= 0 && n <= 1, 'a number from 0 to 1'],
} satisfies Record<string, [(n: number) => boolean, string]>;

export type NumberRule = keyof typeof RULES;

const obeys = (value: unknown, rule: NumberRule): boolean => typeof value === 'number' && RULES[rule][0](value);

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (Array.isArray(value)) return `[${value.slice(0, 16).map(show).join(', ')}]`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `what` starts the error's sentence, as in "addGrid: cellSize". */
export function checkNumber(what: string, value: unknown, rule: NumberRule): number {
  if (!obeys(value, rule)) throw new Error(`${what} is ${show(value)}. Give ${RULES[rule][1]}.`);
  return value as number;
}

/** Returns a copy, so that the caller may go on changing its own array. */
export function checkVector(what: string, value: unknown, length: number, rule: NumberRule = 'finite'): number[] {
  const items = Array.from((value ?? []) as ArrayLike<number>);
  if (items.length !== length || !items.every((item) => obeys(item, rule))) {
    throw new Error(`${what} is ${show(value)}. Give an array of ${length}, each ${RULES[rule][1]}.`);
  }
  return items;
}

/** The few known names that are most like an unknown one, closest first. */
export function listNearest(name: string, known: Iterable<string>): string {
  const gap = (other: string): number => {
    const [a, b] = [name.toLowerCase(), other.toLowerCase()];
    return b.includes(a) ? 1 - a.length / b.length : distance(a, b);
  };
  const nearest = [...known].sort((a, b) => gap(a) - gap(b)).slice(0, 6);
  return nearest.length > 0 ? nearest.map(show).join(', ') : 'none';
}

export function checkChoice<Name extends string>(what: string, value: unknown, choices: readonly Name[]): Name {
  if (!choices.includes(value as Name)) {
    throw new Error(`${what} is ${show(value)}. Choose among ${listNearest(String(value), choices)}.`);
  }
  return value as Name;
}

/** A misspelt option would otherwise be ignored in silence. */
export function checkOptions(what: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw new Error(`${what} needs an object of options, and got ${show(options)}.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new Error(`${what} has no option "${unknown}". The nearest are ${listNearest(unknown, known)}.`);
}

export function checkList<Item>(what: string, value: readonly Item[] = []): readonly Item[] {
  if (!Array.isArray(value)) throw new Error(`${what} is ${show(value)}. Give an array.`);
  return value;
}

export function checkFlag(what: string, value: unknown = false): boolean {
  if (typeof value !== 'boolean') throw new Error(`${what} is ${show(value)}. Give true or false.`);
  return value;
}
