import { fieldName } from './names.ts';
import { LineError, normalizeBreaks, pairBrackets, type Token, tokenize } from './tokens.ts';

/** A `for (other in neighbors) { … }`. The numbers are places among the tokens. */
export interface SearchLoop {
  variable: string;
  search: string;
  line: number;
  start: number;
  open: number;
  close: number;
}

/** Some WGSL that a user wrote. */
export interface Snippet {
  /** The option that it came from, such as `wgsl` or `functions`. */
  option: string;
  text: string;
  tokens: Token[];
  loops: SearchLoop[];
}

/** A line of the shader, and the user's line that it stands for, if any. */
export interface Line {
  text: string;
  origin?: { snippet: Snippet; line: number };
}

export const generated = (code: string, origin?: Line['origin']): Line[] =>
  code.split('\n').map((text) => ({ text, origin }));

/** The place that an error is about, with the user's own line beneath it. */
export function describeAt({ option, text }: Pick<Snippet, 'option' | 'text'>, line: number, message: string): string {
  return `line ${line} of \`${option}\`: ${message}\n    ${text.split('\n')[line - 1]?.trim() ?? ''}`;
}

/** `owner` starts an error's sentence, as in `Stage "steer"`. */
export function parseSnippet(owner: string, option: string, source: unknown): Snippet {
  if (typeof source !== 'string')
    throw new Error(`${owner}: \`${option}\` is ${typeof source}. Give a string of WGSL.`);
  const text = normalizeBreaks(source);
  try {
    const tokens = tokenize(text);
    const taken = tokens.find((token) => /^tessera_/i.test(token.text));
    if (taken)
      throw new LineError(taken.line, `names that start with "tessera_" belong to Tessera. Rename ${taken.text}.`);
    return { option, text, tokens, loops: findLoops(tokens) };
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    throw new Error(`${owner}, ${describeAt({ option, text }, error.line, error.message)}`);
  }
}

function findLoops(tokens: Token[]): SearchLoop[] {
  const pairs = pairBrackets(tokens);
  return tokens.flatMap(({ text, line }, start) => {
    if (text !== 'for' || tokens[start + 1]?.text !== '(') return [];
    const head = tokens.slice(start + 2, pairs.get(start + 1));
    if (head.some((token) => token.text === ';')) return [];
    const [variable, keyword, search] = head;
    const open = start + 6;
    if (head.length !== 3 || variable.kind !== 'name' || keyword.text !== 'in' || tokens[open]?.text !== '{') {
      throw new LineError(line, 'write a search as `for (other in neighbors) { … }`, with the braces.');
    }
    return [{ variable: variable.text, search: search.text, line, start, open, close: pairs.get(open) as number }];
  });
}

/** Gives the lines that stand for a loop, around those of its body. */
export type LoopExpander = (loop: SearchLoop, body: Line[], origin: Line['origin']) => Line[];

/** The user's lines, with each search loop expanded and each reserved field name replaced. */
export function expandSnippet(snippet: Snippet, expandLoop: LoopExpander, replacements?: Map<Token, string>): Line[] {
  const { text, tokens, loops } = snippet;

  /** What lies strictly between two tokens. */
  const copy = (after: number, before: number): Line[] => {
    let copied = '';
    let from = after < 0 ? 0 : tokens[after].start + tokens[after].text.length;
    for (let place = after + 1; place < before; place++) {
      const replacement = replacements?.get(tokens[place]);
      if (replacement === undefined && tokens[place - 1]?.text !== '.') continue;
      copied += text.slice(from, tokens[place].start) + (replacement ?? fieldName(tokens[place].text));
      from = tokens[place].start + tokens[place].text.length;
    }
    copied += text.slice(from, tokens[before]?.start);
    const firstLine = tokens[after]?.line ?? 1;
    const lines = copied.split('\n').map((each, k) => ({ text: each, origin: { snippet, line: firstLine + k } }));
    return lines.filter((line) => line.text.trim() !== '');
  };

  const expand = (after: number, before: number): Line[] => {
    const loop = loops.find(({ start }) => start > after && start < before);
    if (!loop) return copy(after, before);
    const expansion = expandLoop(loop, expand(loop.open, loop.close), { snippet, line: loop.line });
    return [...copy(after, loop.start), ...expansion, ...expand(loop.close, before)];
  };
  return expand(-1, tokens.length);
}
