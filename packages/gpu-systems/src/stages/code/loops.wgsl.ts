import { listNearest } from '@tessera-ecs/core/internal';
import { hasSplitRows } from '../../grid/spaces/spaces.ts';
import { BATCH } from '../../grid/walk.wgsl.ts';
import {
  expandSnippet,
  generated,
  type Line,
  type LoopExpander,
  type SearchLoop,
  type Snippet,
} from '../../wgsl/snippet.ts';
import type { Search } from '../resources/searches.ts';
import { type Context, failAt } from './context.ts';
import { isWeighted, radiusName } from './search.wgsl.ts';

// The loops stand in the user's scope, where any built-in name may be shadowed, so they use only Tessera's own.
// A nested search shadows the variables of the one around it, and needs none of them.
// Every variable is given a value, since some drivers do not zero one again in each turn of a loop around it.

export interface Nest {
  open: string;
  close: string;
}

const LANES = Array.from({ length: BATCH }, (_, lane) => lane);

/** What the loops need to know of a search. */
type Walk = Pick<Search, 'name' | 'sets' | 'nearest' | 'most'>;

/** Declares the two ranges of entries of a pair of rows, their batches, and the step from one batch to the next. */
function planBatches({ name, most }: Walk): string {
  const ranges = `tessera_ranges_${name}(tessera_source, tessera_rows.now)`;
  return most === undefined
    ? `let tessera_ranges = ${ranges};
let tessera_turn = tessera_batchesOf(tessera_ranges).x;
let tessera_batches = tessera_batchesOf(tessera_ranges).y;
const tessera_step = ${BATCH}u;`
    : `let tessera_sample = tessera_sample_${name}(${ranges}, &tessera_budget, tessera_pair, tessera_pairs);
let tessera_ranges = tessera_sample.ranges;
let tessera_turn = tessera_sample.batches.x;
let tessera_batches = tessera_sample.batches.y;
let tessera_step = tessera_sample.step;`;
}

/**
 * Loops over sets, pairs of rows, batches and their entries. `breaks` carries a `break` out through all of them, and
 * `somePairs` stands for the loop over all pairs.
 */
export function overCandidates(
  { space }: Pick<Context, 'space'>,
  search: Walk,
  breaks: boolean,
  somePairs?: Nest,
): Nest {
  const { name, sets, nearest, most } = search;
  const stop = breaks ? 'if (tessera_isStopped) { break; }\n' : '';
  const overSets: Nest =
    sets.length > 1
      ? {
          open: `for (var tessera_source = 0u; tessera_source < ${sets.length}u; tessera_source++) {`,
          close: `${stop}}`,
        }
      : { open: 'const tessera_source = 0u;', close: '' };
  const overPairs: Nest = somePairs ?? {
    open: `${most === undefined ? '' : `var tessera_budget = ${most}u;\n`}var tessera_at = tessera_window.first.yz;
let tessera_pairs = tessera_pairsOf(tessera_window);
for (var tessera_pair = 0; tessera_pair < tessera_pairs; tessera_pair++) {
var tessera_rows = tessera_nextRows(tessera_window, &tessera_at);`,
    close: `${stop}}`,
  };
  const overWraps: Nest = {
    open: 'loop {',
    close: `${stop}if (!tessera_hasLater(tessera_rows)) { break; }
tessera_rows = Tessera_Rows(tessera_rows.later, tessera_NO_ROWS);
}`,
  };
  const settled = nearest ? `if (tessera_isSettled_${name}(&tessera_nearest)) { break; }\n` : '';
  const overBatches: Nest = {
    open: `${planBatches(search)}
var tessera_range = tessera_ranges.xy;
for (var tessera_batch = 0u; tessera_batch < tessera_batches; tessera_batch++) {
if (tessera_batch == tessera_turn) { tessera_range = tessera_ranges.zw; }
let tessera_left = tessera_range.y - tessera_range.x;
${LANES.map((lane) => `var tessera_entry${lane} = tessera_entry_${name}(tessera_source, tessera_range.x + ${lane}u);`).join('\n')}`,
    close: `${stop}${settled}tessera_range.x += tessera_step;\n}`,
  };
  // Shifting the entries keeps them in registers, even where a long body is not unrolled.
  const overLanes: Nest = {
    open: `${breaks ? 'var tessera_lane = 0u;\nfor (' : 'for (var tessera_lane = 0u'}; tessera_lane < ${BATCH}u; tessera_lane++) {
let tessera_k = tessera_range.x + tessera_lane;
let tessera_entry = tessera_entry0;
${LANES.slice(1)
  .map((lane) => `tessera_entry${lane - 1} = tessera_entry${lane};`)
  .join(' ')}
if ((tessera_lane < tessera_left) & tessera_accepts_${name}(tessera_window, tessera_source, tessera_entry)) {`,
    close: `}\n}${breaks ? `\ntessera_isStopped = tessera_lane < ${BATCH}u;` : ''}`,
  };
  const nests = [overSets, overPairs, ...(hasSplitRows(space) ? [overWraps] : []), overBatches, overLanes];
  return {
    open: [...(breaks ? ['var tessera_isStopped = false;'] : []), ...nests.map(({ open }) => open)].join('\n'),
    close: nests
      .map(({ close }) => close)
      .reverse()
      .join('\n'),
  };
}

function overAll(context: Context, search: Search, { variable }: SearchLoop, breaks: boolean): Nest {
  const { open, close } = overCandidates(context, search, breaks);
  const weight = isWeighted(search) ? ', tessera_sample.standsFor' : '';
  return {
    open: `${open}\nlet ${variable} = tessera_other_${search.name}(tessera_window, tessera_source, tessera_k, tessera_entry${weight});`,
    close,
  };
}

function overNearest(context: Context, search: Search, { variable }: SearchLoop): Nest {
  const { name } = search;
  const { open, close } = overCandidates(context, search, false);
  return {
    open: `var tessera_nearest = Tessera_Nearest_${name}();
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

export const mayBreak = ({ tokens }: Snippet, { open, close }: SearchLoop): boolean =>
  tokens.slice(open, close).some(({ text }) => text === 'break');

/** Expands each `for (other in …)` of a user's code to the tuned loops. */
export function searchExpander(context: Context, searches: Search[], snippet: Snippet): LoopExpander {
  return (loop, body, origin) => {
    const search = searches.find(({ name }) => name === loop.search);
    const offered = context.offeredLoops.get(loop.search);
    if (!search && offered) return offered(snippet)(loop, body, origin);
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
    const { open, close } = search.nearest
      ? overNearest(context, search, loop)
      : overAll(context, search, loop, mayBreak(snippet, loop));
    return [
      ...generated('{', origin),
      ...openWindow(context, search, origin),
      ...generated(open, origin),
      ...body,
      ...generated(`${close}\n}`, origin),
    ];
  };
}
