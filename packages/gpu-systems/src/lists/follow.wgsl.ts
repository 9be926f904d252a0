import type { Column } from '@tessera-ecs/core/internal';
import {
  type Context,
  columnsByField,
  declareFields,
  failAt,
  isPlanar,
  pointType,
  widen,
} from '../stages/code/context.ts';
import { mayBreak, type Nest, overCandidates } from '../stages/code/loops.wgsl.ts';
import { declareSearch, fetchedFields } from '../stages/code/search.wgsl.ts';
import type { Search } from '../stages/resources/searches.ts';
import { declaresVariable, findAssignments } from '../wgsl/assignments.ts';
import { generated, type Line, type LoopExpander, type Snippet } from '../wgsl/snippet.ts';
import { TILE } from './layout.wgsl.ts';
import type { ListPlan } from './options.ts';
import { bitsAt } from './packing.ts';
import { overOwnPairs, splitLoopOf } from './sums.wgsl.ts';

const searchOf = ({ population, most }: ListPlan, name: string): Search => ({
  name,
  sets: [population],
  most,
  live: { radius: undefined },
  adds: [],
});

/** The search that stands in for a full list. */
const WALK = 'tessera_walk';

const LANES = [0, 1, 2, 3];

/** Goes through the four candidates of a chunk. `meet` is the user's body, for `tessera_candidate`. */
function overChunk(meet: Line[], lines: (code: string) => Line[], isPlain: boolean): Line[] {
  // Drivers do not unroll a long body. A loop of one turn gives `continue` its meaning in each copy.
  const once = (lane: number): Line[] => [
    ...lines(`for (var tessera_turn = 0u; tessera_turn < 1u; tessera_turn++) {
let tessera_candidate = tessera_candidate${lane};`),
    ...meet,
    ...lines('}'),
  ];
  if (isPlain) return LANES.flatMap(once);
  return [
    ...lines(`var tessera_turn = 0u;
for (; tessera_turn < 4u; tessera_turn++) {
let tessera_candidate = tessera_candidate0;
tessera_candidate0 = tessera_candidate1; tessera_candidate1 = tessera_candidate2; tessera_candidate2 = tessera_candidate3;`),
    ...meet,
    ...lines('}\nif (tessera_turn < 4u) { break; }'),
  ];
}

const FIND_LIST = /* wgsl */ `let tessera_center = tessera_myCenter();
var tessera_start = tessera_listStart(tessera_thread, tessera_lists.chunks);
var tessera_chunk = tessera_chunks[tessera_start];`;

const OPEN_LIST = /* wgsl */ `{
${FIND_LIST}
if (tessera_chunk.x < tessera_LARGE) {
let tessera_end = tessera_start + tessera_chunk.x * ${TILE}u;
tessera_chunk.x = tessera_thread;
while (tessera_start < tessera_end) {
${LANES.map((lane) => `var tessera_candidate${lane} = tessera_candidateAt(tessera_chunk[${lane}]);`).join('\n')}
tessera_start += ${TILE}u;
if (tessera_start < tessera_end) { tessera_chunk = tessera_chunks[tessera_start]; }`;

/** Expands `for (other in neighbors)`: over the particle's list, or over the table if that is full. */
export const listExpander =
  (context: Context, plan: ListPlan, snippet: Snippet): LoopExpander =>
  (loop, body, origin) => {
    refuseAdding(context, snippet, loop);
    const lines = (code: string): Line[] => generated(code, origin);
    const breaks = mayBreak(snippet, loop);
    const nests = snippet.loops.some(({ start }) => start > loop.open && start < loop.close);
    const meet = (standsFor: string, alsoIf = ''): Line[] => [
      ...lines(`if (tessera_isNeighbor(tessera_center, tessera_candidate)${alsoIf}) {
let ${loop.variable} = tessera_neighbor(tessera_center, tessera_candidate, ${standsFor});`),
      ...body,
      ...lines('}'),
    ];
    const overTable = (pairs?: Nest): Line[] => {
      const walk = overCandidates(context, searchOf(plan, WALK), breaks, pairs);
      return [
        ...lines(`let tessera_window = tessera_windowOfList(tessera_chunk.y);\n${walk.open}`),
        ...lines('let tessera_candidate = tessera_candidateAt(tessera_k);'),
        ...meet(
          plan.most === undefined ? '1.0' : 'tessera_sample.standsFor',
          ' & tessera_wasListed(tessera_window, tessera_entry, tessera_candidate)',
        ),
        ...lines(walk.close),
      ];
    };
    const overList = [...lines(OPEN_LIST), ...overChunk(meet('1.0'), lines, !breaks && !nests), ...lines('}')];
    if (loop !== splitLoopOf(context, plan))
      return [...overList, ...lines('} else {'), ...overTable(), ...lines('}\n}')];
    // It is the body's first statement, so the body can be cut in two here, around a function for a team.
    return [
      ...overList,
      ...lines('} else if (tessera_chunk.x == tessera_FULL) {'),
      ...overTable(),
      ...lines(`}\n}\ntessera_afterSums();\n}\nfn tessera_sumShare(tessera_member: i32) {\n${FIND_LIST}`),
      ...overTable(overOwnPairs(plan)),
      ...lines('}\nfn tessera_afterSums() {'),
    ];
  };

function refuseAdding(
  context: Context,
  snippet: Snippet,
  { variable, open, close }: Parameters<LoopExpander>[0],
): void {
  const tokens = snippet.tokens.slice(open, close);
  const change = findAssignments(snippet, variable).find(({ field }) => tokens.includes(field));
  if (!change || declaresVariable(tokens, variable)) return;
  const message = "a neighbour from the group's lists cannot be changed. Give the stage a search with `adds`.";
  failAt(context, snippet, change.field.line, message);
}

/** What those loops call, and the planes that they read. `loadPlane` gives the WGSL of one at some place. */
export function declareFollowing(
  context: Context,
  plan: ListPlan,
  loadPlane: (plane: number, index: string) => string,
): { code: string; planes: number[] } {
  const { population, packing, size } = plan;
  const { arrays, used } = context;
  const columns = columnsByField(context, population);
  const fields = fetchedFields(context, searchOf(plan, 'neighbors'));
  const columnOf = (field: string): Column => columns.get(field) as Column;
  const planes = [
    ...new Set([0, plan.sizePlane, ...fields.flatMap(([field]) => packing.places.get(columnOf(field))?.plane ?? [])]),
  ];
  const fetch = (column: Column, hint: string): string => {
    const place = packing.places.get(column);
    if (place) return `bitcast<${column.type}>(${bitsAt(`candidate.plane${place.plane}`, place)})`;
    return arrays.load({ kind: 'snapshot', population, column }, hint, 'candidate.k');
  };
  const entry = (k: string): string => arrays.load({ kind: 'entries', population }, 'table', k);
  const weight: [string, string][] = plan.most === undefined ? [] : [['standsFor', 'f32']];
  const values = [
    isPlanar(context) ? 'offset.xy' : 'offset',
    'sqrt(dot(offset, offset))',
    '0u',
    ...weight.map(([name]) => name),
    ...fields.map(([field]) => fetch(columnOf(field), field)),
  ];
  const code = /* wgsl */ `
${declareSearch(context, searchOf(plan, WALK))}
${declareFields('Tessera_Listed', [['offset', pointType(context)], ['distance', 'f32'], ['set', 'u32'], ...weight, ...fields])}
${used.has('Neighbor') ? 'alias Neighbor = Tessera_Listed;' : ''}
struct Tessera_Candidate { k: u32, ${planes.map((plane) => `plane${plane}: vec4u`).join(', ')} }

fn tessera_candidateAt(k: u32) -> Tessera_Candidate {
  return Tessera_Candidate(k, ${planes.map((plane) => loadPlane(plane, 'k')).join(', ')});
}

fn tessera_myCenter() -> vec3f { return ${widen(context, 'me.position')}; }

fn tessera_sizeOf(candidate: Tessera_Candidate) -> f32 { return ${size ? fetch(size, 'size') : '0.0'}; }

fn tessera_offsetOf(center: vec3f, candidate: Tessera_Candidate) -> vec3f {
  return tessera_offset(${widen(context, fetch(columnOf('position'), 'position'))} - center);
}

fn tessera_isNeighbor(center: vec3f, candidate: Tessera_Candidate) -> bool {
  let radius = tessera_lists.radius + (tessera_mySize() + tessera_sizeOf(candidate));
  return (candidate.k != tessera_thread) & tessera_within(tessera_offsetOf(center, candidate), radius);
}

fn tessera_neighbor(center: vec3f, candidate: Tessera_Candidate, standsFor: f32) -> Tessera_Listed {
  let offset = tessera_offsetOf(center, candidate);
  return Tessera_Listed(${values.join(', ')});
}

// The table has everybody where they were when the lists were made, so it gives those that a list would have had.
fn tessera_windowOfList(radius: u32) -> Tessera_Window {
  return tessera_sphere(bitcast<vec3f>(${entry('tessera_thread')}.xyz), bitcast<f32>(radius));
}

fn tessera_wasListed(window: Tessera_Window, entry: vec4u, candidate: Tessera_Candidate) -> bool {
  return tessera_within(tessera_offsetTo(window, entry), tessera_listRadius(tessera_mySize(), tessera_sizeOf(candidate)));
}`;
  return { code, planes };
}
