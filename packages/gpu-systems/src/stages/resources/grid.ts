import { type Population, positionOf } from '@tessera-ecs/core/internal';
import { membershipOf } from '../../columns/membership.ts';
import { isHashed } from '../../grid/buckets.ts';
import { leftOutBucket } from '../../grid/entries.wgsl.ts';
import { type GridFrame, prepareGrid } from '../../grid/frame.ts';
import { locateCode, searchCode } from '../../grid/spaces/spaces.ts';
import { GRID_UNIFORMS } from '../../grid/uniforms.ts';
import { type Context, pointType, refuseCall, widen } from '../code/context.ts';
import { OFFSET_TO } from '../code/search.wgsl.ts';
import type { Recipe } from '../recipe.ts';
import type { ResourceKind } from './resource.ts';

const NEED_A_GRID = ['gridUnit', 'insideGrid', 'cellOf', 'cellCount', 'cellParticle', 'gridStatus'];

/** Where the particles of a cell are in a table. A cell beyond the box has none. */
const CELL_BUCKETS = /* wgsl */ `
fn tessera_cellBuckets(cell: vec3i) -> vec2u {
  let first = cell * tessera_splits();
  let window = tessera_fit(Tessera_Window(vec3f(), 0.0, vec3f(), 0.0, first, first + tessera_splits() - 1, false), 0.0);
  if (any(window.first > window.last)) { return vec2u(); }
  return tessera_bucket(window.first) + vec2u(0u, u32(tessera_grid.split));
}`;

function declareCellAccess(context: Context, population: Population, count: string, particle: string): string {
  const { arrays, used, space } = context;
  if (!used.has(count) && !used.has(particle)) return '';
  positionOf(`${context.recipe.label}: ${count}`, population);
  const start = (bucket: string): string => arrays.load({ kind: 'starts', population }, 'table', bucket);
  const entry = (k: string): string => arrays.load({ kind: 'entries', population }, 'table', k);
  const index = (k: string): string =>
    arrays.load({ kind: 'read', population, column: population.indexColumn }, 'index', `${entry(k)}.w`);
  const range = `let buckets = tessera_cellBuckets(cell);\n  let first = ${start('buckets.x')};\n  let end = ${start('buckets.y')};`;
  // Other cells may share the buckets of a hashed one.
  const eachInCell = (body: string): string => `var seen = 0;
  for (var place = first; place < end; place++) {
    if (all(tessera_cellAt(bitcast<vec3f>(${entry('place')}.xyz)) == cell)) { ${body} seen++; }
  }`;
  const countBody = () => (isHashed(space) ? `${eachInCell('')}\n  return seen;` : 'return i32(end - first);');
  const particleBody = () =>
    isHashed(space)
      ? eachInCell(`if (seen == k) { return ${index('place')}; }`)
      : `if (u32(k) < end - first) { return ${index('first + u32(k)')}; }`;
  return [
    used.has(count) ? `fn ${count}(cell: vec3i) -> i32 {\n  ${range}\n  ${countBody()}\n}` : '',
    used.has(particle)
      ? `fn ${particle}(cell: vec3i, k: i32) -> i32 {\n  ${range}\n  ${particleBody()}\n  return -1;\n}`
      : '',
  ].join('\n');
}

function declareStatus({ arrays, recipe: { label } }: Context, population: Population): string {
  positionOf(`${label}: gridStatus`, population);
  const start = (bucket: string): string => arrays.load({ kind: 'starts', population }, 'table', bucket);
  return /* wgsl */ `
const STORED = 0;
const OVERFLOW = 1;
const OUTSIDE = 2;

// The stage runs in the table's order, where those left out come last.
fn gridStatus() -> i32 {
  return i32(tessera_thread >= ${start(leftOutBucket('overflow'))}) + i32(tessera_thread >= ${start(leftOutBucket('outside'))});
}`;
}

/** The grid's own code, and those of its public functions that the user's code names. */
function declareGrid(context: Context): string {
  const { recipe, space, used } = context;
  const { population } = recipe.domain;
  const { all: searches } = recipe.resources.searches;
  if (!recipe.grid) {
    for (const name of NEED_A_GRID) refuseCall(context, name, `${name} needs a grid. Give the stage \`grid\`.`);
    return '';
  }
  context.bindings.uniform('tessera_grid', GRID_UNIFORMS, (run) => (run.grid as GridFrame).uniforms);
  const [counted] = sortedBy(recipe);
  const point = `point: ${pointType(context)}`;
  const optional = {
    gridUnit: `fn gridUnit(${point}) -> vec3f { return tessera_local(tessera_point(point)) / tessera_grid.size; }`,
    cellOf: `fn cellOf(${point}) -> vec3i { return tessera_cellAt(tessera_point(point)); }`,
    insideGrid: `fn insideGrid(${point}) -> bool {
  return tessera_isFinite(bitcast<vec3u>(tessera_point(point))) && tessera_holds(tessera_local(tessera_point(point)));
}`,
  };
  return [
    locateCode(space) + searchCode(space) + OFFSET_TO,
    CELL_BUCKETS,
    'alias tessera_Place = vec2u;',
    `fn tessera_point(${point}) -> vec3f { return ${widen(context, 'point')}; }`,
    ...Object.entries(optional).flatMap(([name, code]) => (used.has(name) ? [code] : [])),
    population && used.has('gridStatus') ? declareStatus(context, population) : '',
    declareCellAccess(context, counted, 'cellCount', 'cellParticle'),
    ...searches.map(({ name, sets }) => declareCellAccess(context, sets[0], `${name}CellCount`, `${name}CellParticle`)),
  ].join('\n');
}

/** Those that it searches, or else its own. */
function sortedBy({ resources, domain }: Recipe): readonly Population[] {
  const { needs } = resources.searches;
  return needs.length > 0 ? needs : [domain.population as Population];
}

/** The stage's grid, as it is for each run. */
export const grid: ResourceKind = {
  describe: (setting) => ({
    declare: declareGrid,
    prepare(run) {
      if (!setting.grid || run.grid) return;
      if (setting.grid.isRemoved) throw new Error('its grid has been removed. Remove the stage too.');
      let largest = 0;
      for (const population of sortedBy(run.recipe))
        largest = Math.max(largest, membershipOf(run.gpu, population).bound);
      run.grid = prepareGrid(run.gpu, setting.grid, largest);
    },
  }),
};
