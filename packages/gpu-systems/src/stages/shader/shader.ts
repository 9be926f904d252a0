import type { Population, Space } from '@tessera-ecs/core/internal';
import { CENSUS, CENSUS_STRUCT } from '../../columns/census.wgsl.ts';
import type { Binding, KernelSource } from '../../device/kernel.ts';
import { defineStruct, type Struct, type UniformType } from '../../device/layout.ts';
import { GRID_UNIFORMS } from '../../grid/uniforms.ts';
import { generated, type Line } from '../../wgsl/snippet.ts';
import { namesUsed } from '../../wgsl/usage.ts';
import { type Recipe, snippetsOf } from '../recipe/recipe.ts';
import { Arrays, bindingOf, boundAccessors, isFromTable, type StageArray, spilledAccessors } from './arrays.ts';
import type { Context } from './context.ts';
import { declareEvent, EVENTS_STRUCT, eventsName } from './events.wgsl.ts';
import { declareGrid } from './grid-functions.wgsl.ts';
import { expandSearches } from './loops.wgsl.ts';
import { declareMain, killsParticles } from './main.wgsl.ts';
import { censusName, declareReader } from './reads.wgsl.ts';
import { declareSearch } from './search.wgsl.ts';

/** `time` in WGSL. */
export const TIME = /* @__PURE__ */ defineStruct({
  delta: 'f32',
  elapsed: 'f32',
  frame: 'u32',
  iteration: 'u32',
  remaining: 'f32',
});

/** A recipe as WGSL, for one kind of space. */
export interface Shader {
  /** Its bindings are the censuses, `bound`, the spill buffer if needed, the events and the inputs, in that order. */
  source: KernelSource;
  lines: Line[];
  /** `tessera_run`: what changes from run to run, apart from `time` and `params`. */
  run: Struct;
  bound: StageArray[];
  spilled: StageArray[];
  /** The sets whose tables it uses. */
  sorted: Population[];
  kills: boolean;
}

type BindingLimits = Record<`max${'Storage' | 'Uniform'}BuffersPerShaderStage`, number>;

/** Throws, naming the user's line, at every mistake that can be seen without compiling. */
export function generateShader(recipe: Recipe, space: Space, limits: BindingLimits): Shader {
  checkUniforms(recipe, limits.maxUniformBuffersPerShaderStage);
  const context: Context = { recipe, space, used: namesUsed(snippetsOf(recipe)), arrays: new Arrays() };
  const { population, events, reads, inputs } = recipe;
  const kills = killsParticles(context);
  const written = [...recipe.writes.map(({ column }) => column), ...(kills ? [population.entityColumn] : [])];
  const loops = [...recipe.body.loops, ...recipe.functions.loops];
  const searched = recipe.searches.filter(({ name }) => loops.some((loop) => loop.search === name));

  const userLines = [
    ...expandSearches(context, recipe.functions),
    ...generated('fn tessera_body() {'),
    ...expandSearches(context, recipe.body),
    ...generated('}'),
  ];
  const declarations = [
    CENSUS_STRUCT,
    events.length > 0 ? EVENTS_STRUCT : '',
    ...events.map(declareEvent),
    declareGrid(context),
    ...searched.map((search) => declareSearch(context, search)),
    ...reads.map(([name, set]) => declareReader(context, name, set, written)),
    declareMain(context, written),
  ];
  const { bound, spilled } = context.arrays.bind(roomForArrays(recipe, limits.maxStorageBuffersPerShaderStage));
  const accessors = [...bound.map(boundAccessors), ...spilled.map(spilledAccessors)];
  const lines = [...userLines, ...generated([...declarations, ...accessors].filter(Boolean).join('\n'))];

  const run = runStruct(recipe, spilled);
  const bindings: [string, Binding][] = [
    ['tessera_census', CENSUS],
    ...reads.map(([name]): [string, Binding] => [censusName(name), CENSUS]),
    ...bound.map((array): [string, Binding] => [array.name, bindingOf(array)]),
    ...(spilled.length > 0 ? [['tessera_spill', ['read_write', 'array<u32>']] as [string, Binding]] : []),
    ...events.map((event): [string, Binding] => [eventsName(event), ['read_write', 'Tessera_Events']]),
    ...Object.entries(inputs.bindings),
  ];
  const uniforms = {
    time: TIME,
    tessera_run: run,
    ...(recipe.params.struct.fields.length > 0 && { params: recipe.params.struct }),
    ...(recipe.grid && { tessera_grid: GRID_UNIFORMS }),
    ...(recipe.birth && { tessera_birth: recipe.birth.uniforms }),
  };
  const code = lines.map(({ text }) => text).join('\n');
  const sorted = [...new Set([...bound, ...spilled].filter(isFromTable).map((array) => array.population))];
  return {
    source: { label: recipe.label, uniforms, bindings: Object.fromEntries(bindings), code },
    lines,
    run,
    bound,
    spilled,
    sorted,
    kills,
  };
}

/** `time`, `params`, the run, the grid and the census. */
const OWN_UNIFORMS = 5;

function checkUniforms({ label, reads, inputs }: Recipe, uniformBindings: number): void {
  const taken = reads.length + Object.values(inputs.bindings).filter(([access]) => access === 'uniform').length;
  if (taken + OWN_UNIFORMS <= uniformBindings) return;
  throw new Error(
    `${label} has ${taken} \`reads\` and uniform inputs, and this device has room for ${uniformBindings - OWN_UNIFORMS}. ` +
      'Split the stage, or raise maxUniformBuffersPerShaderStage in the requiredLimits of requestDevice.',
  );
}

function roomForArrays({ label, events, inputs }: Recipe, storageBindings: number): number {
  const taken =
    events.length +
    Object.values(inputs.bindings).filter(([access]) => access === 'read' || access === 'read_write').length;
  if (taken < storageBindings) return storageBindings - taken;
  throw new Error(
    `${label} has ${taken} events and buffer inputs, and this device has room for ${storageBindings - 1}. ` +
      'Merge some, or raise maxStorageBuffersPerShaderStage in the requiredLimits of requestDevice.',
  );
}

function runStruct({ searches, reads, events }: Recipe, spilled: StageArray[]): Struct {
  const counters = [
    'seed',
    'runs',
    'moment',
    ...reads.map(([name]) => `slots_${name}`),
    ...events.map(({ name }) => `room_${name}`),
    ...spilled.map(({ name }) => name),
  ];
  const fields: [string, UniformType][] = [
    ...counters.map((name): [string, UniformType] => [name, 'u32']),
    ...searches.map(({ name }): [string, UniformType] => [`radius_${name}`, 'f32']),
  ];
  return defineStruct(Object.fromEntries(fields));
}
