import type { Population } from '@tessera-ecs/core/internal';
import { isHashed } from '../../grid/buckets.ts';
import { sampleCode } from '../../grid/sample.wgsl.ts';
import { capitalize } from '../../wgsl/names.ts';
import type { Search } from '../resources/searches.ts';
import {
  type Context,
  columnsByField,
  declareFields,
  fieldsTaken,
  isPlanar,
  pointType,
  positionFromEntry,
} from './context.ts';

/** The WGSL name of something that each search has: `neighborRadius` for `neighbors`, and `preyRadius` for `prey`. */
export const radiusName = ({ name }: Search): string => (name === 'neighbors' ? 'neighborRadius' : `${name}Radius`);

const typeName = ({ name }: Search): string => (name === 'neighbors' ? 'Neighbor' : `${capitalize(name)}Neighbor`);

/** The attributes that every searched set has, with the same type. */
function commonFields(context: Context, { sets }: Search): Map<string, string> {
  const [first, ...rest] = sets.map((set) => columnsByField(context, set));
  const common = [...first].filter(([field, { type }]) => rest.every((columns) => columns.get(field)?.type === type));
  return new Map(common.map(([field, { type }]) => [field, type]));
}

/** Whether `other` has `standsFor`. The closest of a sample stand only for themselves. */
export const isWeighted = ({ most, nearest }: Search): boolean => most !== undefined && !nearest;

export function fetchedFields(context: Context, search: Search): [name: string, type: string][] {
  const common = commonFields(context, search);
  if (isWeighted(search)) common.delete('standsFor');
  const known = [...common.keys(), 'offset', 'distance', 'set', ...(isWeighted(search) ? ['standsFor'] : [])];
  const holder = search.sets.map((set) => set.label).join(' and also of ');
  const taken = [context.recipe.body, context.recipe.functions].flatMap((snippet) =>
    snippet.loops
      .filter((loop) => loop.search === search.name)
      .flatMap((loop) =>
        fieldsTaken(context, snippet, snippet.tokens.slice(loop.open, loop.close), loop.variable, known, holder),
      ),
  );
  return [...common].filter(([field]) => taken.includes(field));
}

/** Statements that return the expression for the set that `source` picks. */
function bySource({ sets }: Search, expression: (set: Population) => string): string {
  return sets
    .map((set, k) =>
      k < sets.length - 1 ? `if (source == ${k}u) { return ${expression(set)}; }` : `return ${expression(set)};`,
    )
    .join('\n  ');
}

function declareAccepts({ recipe, space }: Context, search: Search): string {
  const own = recipe.domain.population;
  // Sets of entities share their slots, while a pool has its own.
  const isAnother = (set: Population) =>
    set === own || (set.kind === 'set' && own?.kind === 'set') ? ' & (entry.w != tessera_slot)' : '';
  const inCells = `all(abs(tessera_cellAt(point) - tessera_cellAt(window.center)) <= vec3i(${search.rings}))`;
  const isNear =
    search.rings === undefined ? '(dot(offset, offset) < window.radiusSquared)' : isHashed(space) ? inCells : 'true';
  return /* wgsl */ `
fn tessera_accepts_${search.name}(window: Tessera_Window, source: u32, entry: vec4u) -> bool {
  let point = bitcast<vec3f>(entry.xyz);
  let offset = tessera_offsetTo(window, entry);
  ${bySource(search, (set) => isNear + isAnother(set))}
}`;
}

function declareOther(context: Context, search: Search): string {
  const { arrays, used } = context;
  const type = `Tessera_Other_${search.name}`;
  const fields = fetchedFields(context, search);
  const weight: [string, string][] = isWeighted(search) ? [['standsFor', 'f32']] : [];
  const fetch = (population: Population): string => {
    const columns = columnsByField(context, population);
    const values = fields.map(([field]) => {
      const column = columns.get(field) ?? population.entityColumn;
      return (
        positionFromEntry(field, column, 'entry') ?? arrays.load({ kind: 'snapshot', population, column }, field, 'k')
      );
    });
    return `${type}(${[isPlanar(context) ? 'offset.xy' : 'offset', 'sqrt(dot(offset, offset))', 'source', 'entry.w', ...weight.map(([name]) => name), ...values].join(', ')})`;
  };
  return /* wgsl */ `
${declareFields(type, [['offset', pointType(context)], ['distance', 'f32'], ['set', 'u32'], ['tessera_slot', 'u32'], ...weight, ...fields])}
${used.has(typeName(search)) ? `alias ${typeName(search)} = ${type};` : ''}
fn tessera_other_${search.name}(window: Tessera_Window, source: u32, k: u32, entry: vec4u${isWeighted(search) ? ', standsFor: f32' : ''}) -> ${type} {
  let offset = tessera_offsetTo(window, entry);
  ${bySource(search, fetch)}
}`;
}

/** Keeps the closest candidates in order, by insertion. Of two that tie, the one met first stays ahead. */
const declareNearest = ({ name, nearest }: Search): string => /* wgsl */ `
struct Tessera_Nearest_${name} { count: u32, squared: array<f32, ${nearest}>, places: array<vec2u, ${nearest}> }

fn tessera_keep_${name}(nearest: ptr<function, Tessera_Nearest_${name}>, window: Tessera_Window, place: vec2u, entry: vec4u) {
  let offset = tessera_offsetTo(window, entry);
  let squared = dot(offset, offset);
  if ((*nearest).count == ${nearest}u && squared >= (*nearest).squared[${nearest}u - 1u]) { return; }
  (*nearest).count = min((*nearest).count + 1u, ${nearest}u);
  var rank = (*nearest).count - 1u;
  for (; rank > 0u && (*nearest).squared[rank - 1u] > squared; rank--) {
    (*nearest).squared[rank] = (*nearest).squared[rank - 1u];
    (*nearest).places[rank] = (*nearest).places[rank - 1u];
  }
  (*nearest).squared[rank] = squared;
  (*nearest).places[rank] = place;
}

// Nobody can be closer than at the very centre, so a crowd at one point need not be gone through.
fn tessera_isSettled_${name}(nearest: ptr<function, Tessera_Nearest_${name}>) -> bool {
  return (*nearest).count == ${nearest}u && (*nearest).squared[${nearest}u - 1u] == 0.0;
}`;

function declareSampling({ recipe, bindings }: Context, { name, sets, most }: Search): string {
  if (most === undefined) return '';
  const own = sets.indexOf(recipe.domain.population as Population);
  // Threads that run together draw the same sample, which they then load only once. A thread's number is the same
  // from one run of a game to the next only for a particle that the table stores.
  const drawer =
    own < 0
      ? 'tessera_slot'
      : `select(tessera_slot, tessera_thread / 32u, tessera_thread < tessera_start_${name}(${own}u, tessera_grid.buckets))`;
  const turn = bindings.value(`turn_${name}`, 'u32', (run) => run.turn);
  return sampleCode(`tessera_sample_${name}`, `Tessera_Sample_${name}`, most, `vec2u(${drawer}, ${turn})`);
}

export const OFFSET_TO = /* wgsl */ `
fn tessera_offsetTo(window: Tessera_Window, entry: vec4u) -> vec3f {
  return tessera_offset(bitcast<vec3f>(entry.xyz) - window.center);
}`;

/** The functions that the loops of one search call. */
export function declareSearch(context: Context, search: Search): string {
  const { arrays } = context;
  return /* wgsl */ `
fn tessera_start_${search.name}(source: u32, bucket: u32) -> u32 {
  ${bySource(search, (population) => arrays.load({ kind: 'starts', population }, 'table', 'bucket'))}
}

fn tessera_ranges_${search.name}(source: u32, buckets: vec4u) -> vec4u {
  return vec4u(${[...'xyzw'].map((end) => `tessera_start_${search.name}(source, buckets.${end})`).join(', ')});
}

fn tessera_entry_${search.name}(source: u32, k: u32) -> vec4u {
  ${bySource(search, (population) => arrays.load({ kind: 'entries', population }, 'table', 'k'))}
}
${declareAccepts(context, search)}
${declareOther(context, search)}
${declareSampling(context, search)}
${search.nearest ? declareNearest(search) : ''}`;
}
