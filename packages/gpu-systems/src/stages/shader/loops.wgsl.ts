import { listNearest } from '@tessera-ecs/core/internal';
import { hasSplitRows } from '../../grid/spaces/spaces.ts';
import { expandSnippet, generated, type Line, type SearchLoop, type Snippet } from '../../wgsl/snippet.ts';
import type { Search } from '../recipe/searches.ts';
import { type Context, failAt } from './context.ts';
import { radiusName } from './search.wgsl.ts';

// The loops stand in the user's scope, where any built-in name may be shadowed, so they use only Tessera's own.
// A nested search shadows the variables of the one around it, and needs none of them.

interface Nest {
  open: string;
  close: string;
}

/** Loops over sets, rows and particles. `breaks` carries a `break` of the innermost out through all of them. */
function overCandidates({ space }: Context, { name, sets }: Search, breaks: boolean): Nest {
  const outer = [
    sets.length > 1 && `for (var tessera_source = 0u; tessera_source < ${sets.length}u; tessera_source++) {`,
    'for (var tessera_z = tessera_window.first.z; tessera_z < tessera_end.z; tessera_z++) {',
    `for (var tessera_y = tessera_window.first.y; tessera_y < tessera_end.y; tessera_y++) {
var tessera_buckets = tessera_row(tessera_window, tessera_y, tessera_z);`,
    hasSplitRows(space) && 'loop {',
  ].filter((head) => head !== false);
  const onward = 'if (tessera_buckets.z == tessera_buckets.w) { break; }\ntessera_buckets = tessera_buckets.zwww;\n';
  const closers = outer.map(
    (head) => `${breaks ? 'if (tessera_isStopped) { break; }\n' : ''}${head === 'loop {' ? onward : ''}}`,
  );
  return {
    open: `${sets.length > 1 ? '' : 'const tessera_source = 0u;'}
let tessera_end = tessera_window.last + 1;${breaks ? '\nvar tessera_isStopped = false;' : ''}
${outer.join('\n')}
let tessera_stop = tessera_start_${name}(tessera_source, tessera_buckets.y);
let tessera_first = tessera_start_${name}(tessera_source, tessera_buckets.x);
${breaks ? 'var tessera_k = tessera_first;\nfor (' : 'for (var tessera_k = tessera_first'}; tessera_k < tessera_stop; tessera_k++) {
let tessera_entry = tessera_entry_${name}(tessera_source, tessera_k);
if (tessera_accepts_${name}(tessera_window, tessera_source, tessera_entry)) {`,
    close: `}\n}\n${breaks ? 'tessera_isStopped = tessera_k < tessera_stop;\n' : ''}${closers.reverse().join('\n')}`,
  };
}

function overAll(context: Context, search: Search, { variable }: SearchLoop, breaks: boolean): Nest {
  const { open, close } = overCandidates(context, search, breaks);
  return {
    open: `${open}\nlet ${variable} = tessera_other_${search.name}(tessera_window, tessera_source, tessera_k, tessera_entry);`,
    close,
  };
}

function overNearest(context: Context, search: Search, { variable }: SearchLoop): Nest {
  const { name } = search;
  const { open, close } = overCandidates(context, search, false);
  return {
    open: `var tessera_nearest: Tessera_Nearest_${name};
${open}
tessera_keep_${name}(&tessera_nearest, tessera_window, tessera_Place(tessera_source, tessera_k), tessera_entry);
${close}
for (var tessera_rank = 0u; tessera_rank < tessera_nearest.count; tessera_rank++) {
let tessera_place = tessera_nearest.places[tessera_rank];
let tessera_entry = tessera_entry_${name}(tessera_place.x, tessera_place.y);
let ${variable} = tessera_other_${name}(tessera_window, tessera_place.x, tessera_place.y, tessera_entry);`,
    close: '}',
  };
}

function openWindow(context: Context, search: Search, origin: Line['origin']): Line[] {
  const lines = (code: string): Line[] => generated(code, origin);
  const expression = (snippet: Snippet): Line[] =>
    expandSnippet(snippet, (loop) =>
      failAt(context, snippet, loop.line, 'this has to be an expression. Move the loop to `wgsl`.'),
    );
  const { around, radiusCode, rings } = search;
  const center = around
    ? [...lines('tessera_point('), ...expression(around), ...lines('),')]
    : lines('tessera_myPoint(),');
  return [
    ...(radiusCode ? [...lines(`${radiusName(search)} =`), ...expression(radiusCode), ...lines(';')] : []),
    ...lines(`let tessera_window = ${rings === undefined ? 'tessera_sphere' : 'tessera_cells'}(`),
    ...center,
    ...lines(`${rings ?? radiusName(search)});`),
  ];
}

/** A user's code with each `for (other in …)` expanded to the tuned loops. */
export function expandSearches(context: Context, snippet: Snippet): Line[] {
  const { searches } = context.recipe;
  return expandSnippet(snippet, (loop, body, origin) => {
    const search = searches.find(({ name }) => name === loop.search);
    if (!search) {
      const known = listNearest(
        loop.search,
        searches.map(({ name }) => name),
      );
      failAt(
        context,
        snippet,
        loop.line,
        `there is no search "${loop.search}". Add it to \`searches\`, or give \`neighbors\`; the stage has ${known}.`,
      );
    }
    const breaks = snippet.tokens.slice(loop.open, loop.close).some(({ text }) => text === 'break');
    const { open, close } = search.nearest
      ? overNearest(context, search, loop)
      : overAll(context, search, loop, breaks);
    return [
      ...generated('{', origin),
      ...openWindow(context, search, origin),
      ...generated(open, origin),
      ...body,
      ...generated(`${close}\n}`, origin),
    ];
  });
}
