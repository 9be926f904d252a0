import { pairBrackets, tokenize } from './tokens.ts';

/** Indents each line by the brackets that are open across it. */
export function indent(code: string): string {
  const tokens = tokenize(code);
  const lines = code.split('\n').map((text) => ({ text: text.trim(), depth: 0 }));
  for (const [open, close] of pairBrackets(tokens)) {
    for (const line of lines.slice(tokens[open].line, tokens[close].line - 1)) line.depth++;
  }
  return lines.map(({ text, depth }) => text && '  '.repeat(depth) + text).join('\n');
}
