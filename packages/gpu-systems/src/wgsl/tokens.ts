export interface Token {
  text: string;
  kind: 'name' | 'number' | 'symbol';
  /** Where it starts in the source. */
  start: number;
  /** Counts from 1. */
  line: number;
}

/** A fault that can be pinned to a line of what the user wrote. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** WGSL knows more line breaks than editors do. With one kind, its line numbers and ours agree. */
export const normalizeBreaks = (source: string): string => source.replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, '\n');

const LEXEME =
  /(\s+|\/\/[^\n]*)|(\/\*)|([_\p{XID_Start}]\p{XID_Continue}*)|(0[xX][\da-fA-F.]*\w*|\d+\.?\w*|\.\d\w*)|./suy;

/** Leaves out comments and white space. Operators come a character at a time, which is all that the expansion needs. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (let start = 0; start < source.length; ) {
    LEXEME.lastIndex = start;
    const [text, blank, comment, name, number] = LEXEME.exec(source) as RegExpExecArray;
    const end = comment ? endOfComment(source, start, line) : start + text.length;
    if (!blank && !comment) tokens.push({ text, kind: name ? 'name' : number ? 'number' : 'symbol', start, line });
    line += source.slice(start, end).split('\n').length - 1;
    start = end;
  }
  return tokens;
}

/** Block comments nest in WGSL. */
function endOfComment(source: string, start: number, line: number): number {
  let depth = 0;
  for (const mark of source.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  throw new LineError(line, 'this comment never ends. Close it with */.');
}

const CLOSERS: Record<string, string> = { '{': '}', '(': ')', '[': ']' };

/** For each opening bracket's place among the tokens, that of its closing one. */
export function pairBrackets(tokens: readonly Token[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const [place, { text, line }] of tokens.entries()) {
    if ('{(['.includes(text)) open.push(place);
    if (!'})]'.includes(text)) continue;
    const opener = open.pop();
    if (opener === undefined) throw new LineError(line, `this ${text} closes nothing. Remove it.`);
    const { text: opening, line: openedOn } = tokens[opener];
    if (CLOSERS[opening] !== text)
      throw new LineError(
        line,
        `the ${opening} on line ${openedOn} needs its ${CLOSERS[opening]} before this ${text}.`,
      );
    pairs.set(opener, place);
  }
  const unclosed = tokens[open.at(-1) ?? -1];
  if (unclosed)
    throw new LineError(unclosed.line, `this ${unclosed.text} is never closed. Add a ${CLOSERS[unclosed.text]}.`);
  return pairs;
}
