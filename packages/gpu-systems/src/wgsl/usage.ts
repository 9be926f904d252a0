import type { Snippet } from './snippet.ts';
import type { Token } from './tokens.ts';

/** The names that the code uses, apart from fields and from the functions and types that it declares itself. */
export function namesUsed(snippets: readonly Snippet[]): Set<string> {
  const used = new Set<string>();
  const declared = new Set<string>();
  for (const { tokens } of snippets) {
    for (const [place, { text, kind }] of tokens.entries()) {
      if (kind === 'name' && tokens[place - 1]?.text !== '.')
        (['fn', 'struct', 'alias'].includes(tokens[place - 1]?.text) ? declared : used).add(text);
    }
  }
  return new Set([...used].filter((name) => !declared.has(name)));
}

/** The names that some declarations give for the whole shader. */
export function globalNames(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter(({ text }, place) => {
    depth += Number(text === '{') - Number(text === '}');
    // The name in `var<private> name` is the fourth token after `var`.
    const followsSpace = tokens[place - 1]?.text === '>' && tokens[place - 4]?.text === 'var';
    return (
      depth === 0 && (followsSpace || ['fn', 'struct', 'alias', 'const', 'override'].includes(tokens[place - 1]?.text))
    );
  });
}

export interface FieldUse {
  fields: Token[];
  /** Whether the variable is also handed on whole, so that its fields may be taken under another name. */
  escapes: boolean;
  /** Whether the code declares a variable of the same name, whose fields these may be. */
  isShadowed: boolean;
}

export function fieldsUsed(tokens: readonly Token[], variable: string): FieldUse {
  const use: FieldUse = { fields: [], escapes: false, isShadowed: false };
  for (const [place, { text }] of tokens.entries()) {
    const [before, after] = [tokens[place - 1]?.text, tokens[place + 1]?.text];
    if (text !== variable || before === '.') continue;
    if (after === '.' && tokens[place + 2]) use.fields.push(tokens[place + 2]);
    else use.escapes = true;
    use.isShadowed ||= ['let', 'var', 'const'].includes(before) || after === ':' || after === 'in';
  }
  return use;
}

/** Every field that may be taken of a copy of a particle. */
export const looseFields = (snippets: readonly Snippet[]): string[] =>
  snippets.flatMap(({ tokens }) =>
    tokens
      .filter(
        (_, place) => tokens[place - 1]?.text === '.' && !['me', 'params', 'time'].includes(tokens[place - 2]?.text),
      )
      .map(({ text }) => text),
  );
