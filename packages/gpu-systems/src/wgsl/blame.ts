import { type NagaReport, readNagaReport } from './naga.ts';
import { describeAt, type Line, type Snippet } from './snippet.ts';

type Origin = NonNullable<Line['origin']>;

/**
 * Ends a sentence such as `Stage "steer" does not compile` with the reason and the user's line, or else with the
 * user's code. `error` is the device's own word, for when the compiler has none.
 */
export function blameSource(lines: Line[], messages: readonly GPUCompilationMessage[], error: GPUError): string {
  const first = messages.find(({ type }) => type === 'error');
  if (!first) return `: ${readNagaReport({ message: error.message, lineNum: 0 })?.reason ?? error.message}`;
  const naga = readNagaReport(first);
  const reason = naga?.reason ?? first.message;
  const origin = naga?.within
    ? findInFunction(lines, naga, naga.within)
    : findNear(lines, first.lineNum, naga?.underlined ?? messages.slice(messages.indexOf(first)).map(lineOf));
  if (origin) return `, at ${describeAt(origin.snippet, origin.line, reason)}`;
  const suspects = naga?.within ? originsOf(lines.slice(naga.within[0] - 1, naga.within[1])) : [];
  return `: ${reason}${listCode(suspects.length > 0 ? suspects : originsOf(lines))}`;
}

const lineOf = ({ lineNum }: GPUCompilationMessage): number => lineNum;

const originsOf = (lines: (Line | undefined)[]): Origin[] => lines.flatMap((line) => line?.origin ?? []);

const sourceOf = ({ snippet, line }: Origin): string => snippet.text.split('\n')[line - 1];

/**
 * A name that the user declares again is an error in the generated code, with a note at the user's line.
 * An unfinished statement is noticed only at the brace that ends the body, a line later.
 */
const findNear = (lines: Line[], line: number, noted: number[]): Origin | undefined =>
  originsOf([line, ...noted, line - 1].map((each) => lines[each - 1]))[0];

/** For these faults naga underlines where the values come from, which may be far above the statement. */
const STATEMENTS: [reason: RegExp, statement: RegExp][] = [
  [/`return`/, /\breturn\b/],
  [/`if`/, /\b(if|while|for)\b/],
  [/`switch` value/, /\bswitch\b/],
  [/assigned to/, /(^|[;{}])\s*(?!(let|var|const)\b)[\w*(][^=;{]*(?<![<>!=])=(?!=)/],
];

function findInFunction(
  lines: Line[],
  { reason, underlined }: NagaReport,
  [first, last]: [number, number],
): Origin | undefined {
  // The lines that a search expands to have an origin too: that of its `for`.
  const isWritten = (line: number): boolean => {
    const { text, origin } = lines[line - 1] ?? {};
    return origin !== undefined && sourceOf(origin).includes(text.replaceAll('.tessera_', '.').trim());
  };
  const latest = underlined.findLast(isWritten);
  const statement = STATEMENTS.find(([pattern]) => pattern.test(reason))?.[1];
  const fits = (line: number): boolean => isWritten(line) && (statement?.test(lines[line - 1].text) ?? true);
  if (latest && (fits(latest) || !isStatement(lines[latest - 1]))) return lines[latest - 1].origin;
  if (!statement) return originsOf(underlined.map((line) => lines[line - 1])).at(-1);
  const from = latest ?? first;
  const candidates = Array.from({ length: last - from + 1 }, (_, k) => from + k).filter(fits);
  return candidates.length === 1 ? lines[candidates[0] - 1].origin : undefined;
}

/** The other options, such as a search's `radius`, are single expressions. */
const isStatement = ({ origin }: Line): boolean => ['wgsl', 'functions'].includes(origin?.snippet.option ?? '');

function listCode(origins: Origin[]): string {
  const list = (snippet: Snippet): string => {
    const numbers = new Set(origins.filter((origin) => origin.snippet === snippet).map(({ line }) => line));
    const rows = [...numbers].sort((a, b) => a - b).map((line) => `\n    ${line}: ${sourceOf({ snippet, line })}`);
    return `\n  The compiler names no line. Look in \`${snippet.option}\`:${rows.join('')}`;
  };
  return [...new Set(origins.map(({ snippet }) => snippet))].map(list).join('');
}
