import type { Snippet } from './snippet.ts';
import { pairBrackets, type Token } from './tokens.ts';

/** A statement such as `me.color.r += 1;`. The numbers are places among the tokens. */
export interface Assignment {
  /** That of the variable, which the dot and the field follow. */
  start: number;
  field: Token;
  /** As in `=`, `+=` or `++`. */
  operator: string;
  /** That of the semicolon, or -1 in the last part of a `for`. */
  end: number;
}

/** The assignments to a variable's fields, or to parts of them. */
export function findAssignments({ tokens, text }: Snippet, variable: string): Assignment[] {
  const pairs = pairBrackets(tokens);
  return tokens.flatMap((token, start) => {
    if (token.text !== variable || tokens[start - 1]?.text === '.' || tokens[start + 1]?.text !== '.') return [];
    let next = start + 3;
    while (['.', '['].includes(tokens[next]?.text)) next = (pairs.get(next) ?? next + 1) + 1;
    const rest = tokens[next] ? text.slice(tokens[next].start, tokens[next].start + 3) : '';
    const operator = /^(\+\+|--|([-+*/%&|^]|<<|>>)?=(?!=))/.exec(rest)?.[0];
    if (!operator) return [];
    while (tokens[next] && !';)}'.includes(tokens[next].text)) next = (pairs.get(next) ?? next) + 1;
    return [{ start, field: tokens[start + 2], operator, end: tokens[next]?.text === ';' ? next : -1 }];
  });
}

/** Whether some code declares a variable of this name that can be assigned to. */
export const declaresVariable = (tokens: readonly Token[], name: string): boolean =>
  tokens.some(({ text }, place) => text === name && tokens[place - 1]?.text === 'var');
