import { type AttributeType, type Column, type Population, scalarOf, widthOf } from '@tessera-ecs/core/internal';
import { readColumn, writeColumn } from '../../columns/column-buffer.ts';
import { membershipOf } from '../../columns/membership.ts';
import { declareAddFloat } from '../../device/fixed-point.wgsl.ts';
import type { Gpu } from '../../device/gpu.ts';
import { GrowingBuffer } from '../../device/growing-buffer.ts';
import { dispatch } from '../../device/kernel.ts';
import { type Owner, ownedBy } from '../../device/owned.ts';
import { recorderOf } from '../../device/recorder.ts';
import { declaresVariable, findAssignments } from '../../wgsl/assignments.ts';
import type { SearchLoop, Snippet } from '../../wgsl/snippet.ts';
import { type Context, failAt } from '../code/context.ts';
import type { Run } from '../run.ts';
import { addSumsKernel, SUMS_UNIFORMS, sumWords } from './adds.wgsl.ts';
import type { ResourceKind } from './resource.ts';
import type { Search } from './searches.ts';
import { changeableColumn } from './writes.ts';

/** One attribute of one searched set, with a sum for each slot. */
interface Target {
  population: Population;
  column: Column;
  /** Where its sums begin in the stage's buffer for this run, in words. */
  start: number;
}

const sumsOf = ownedBy((gpu: Gpu, _: Owner) => new GrowingBuffer(gpu, "the sums of a stage's `adds`"));

/** `+=` and `-=` on `other`. They gather apart and land when the stage ends, so there are no races. */
export const adds: ResourceKind = {
  describe: () => ({
    plan(context) {
      for (const snippet of [context.recipe.body, context.recipe.functions]) {
        for (const loop of snippet.loops) rewriteLoop(context, snippet, loop);
      }
    },
    declare: declareAdds,
  }),
};

function rewriteLoop(context: Context, snippet: Snippet, loop: SearchLoop): void {
  const { tokens, loops } = snippet;
  const { variable } = loop;
  const search = context.recipe.resources.searches.all.find(({ name }) => name === loop.search);
  if (!search || declaresVariable(tokens.slice(loop.open, loop.close), variable)) return;
  for (const { start, field, operator, end } of findAssignments(snippet, variable)) {
    const innermost = loops.findLast((each) => each.variable === variable && each.open < start && start < each.close);
    if (innermost !== loop) continue;
    if (!search.adds.includes(field.text) || !['+=', '-=', '++', '--'].includes(operator) || end < 0) {
      const fix = `Name "${field.text}" in the search's \`adds\`, and change it with += or -= in a statement of its own.`;
      failAt(context, snippet, field.line, `a stage cannot assign to ${variable}.${field.text}. ${fix}`);
    }
    const name = addName(search, field.text);
    context.replacements
      .set(tokens[start], `{ var tessera_sum = ${name}_Sum(); tessera_sum`)
      .set(tokens[start + 1], '')
      .set(field, '')
      .set(tokens[end], `; ${name}(${variable}.tessera_set, ${variable}.tessera_slot, tessera_sum); }`);
  }
}

const addName = (search: Search, field: string): string => `tessera_add_${search.name}_${search.adds.indexOf(field)}`;

function declareAdds(context: Context): string {
  const { recipe, bindings } = context;
  const targets: Target[] = [];
  const code = recipe.resources.searches.all.flatMap((search) =>
    search.adds.map((field) => {
      const own = search.sets.map((population) => {
        return { population, column: changeableColumn(context, population, field, 'adds'), start: 0 };
      });
      const { type } = own[0].column;
      if (own.some(({ column }) => column.type !== type)) {
        throw new Error(`${recipe.label} adds to "${field}", whose type differs between the sets. Give them one type.`);
      }
      const starts = own.map((target) => bindings.value(`sums${targets.push(target)}`, 'u32', () => target.start));
      return declareAdd(addName(search, field), type, starts);
    }),
  );
  if (targets.length === 0) return '';

  const layOut = ({ gpu }: Run): GPUBuffer => {
    let words = 0;
    for (const target of targets) {
      target.start = words;
      words += target.population.slotCount * sumWords(target.column.type);
    }
    return sumsOf(gpu, recipe.owner).fit(words * 4);
  };
  bindings.bind('tessera_sums', ['read_write', 'array<atomic<u32>>'], layOut, 'buffer for `adds`');
  context.after.push(({ gpu }) => {
    for (const target of targets) landSums(gpu, sumsOf(gpu, recipe.owner).fit(), target);
  });
  return [declareAddFloat('tessera_addFloat', (at) => `tessera_sums[${at}]`), ...code].join('\n');
}

/** `starts` has an expression for each of the search's sets. */
function declareAdd(name: string, type: AttributeType, starts: string[]): string {
  const width = widthOf(type);
  const statements = Array.from({ length: width }, (_, field) => {
    const part = width === 1 ? 'sum' : `sum[${field}]`;
    return scalarOf(type) === 'f'
      ? `tessera_addFloat(at + ${2 * field}u, ${part});`
      : `atomicAdd(&tessera_sums[at + ${field}u], bitcast<u32>(${part}));`;
  });
  return /* wgsl */ `
alias ${name}_Sum = ${type};
fn ${name}(source: u32, slot: u32, sum: ${type}) {
  var starts = array(${starts.join(', ')});
  let at = starts[source] + slot * ${sumWords(type)}u;
  ${statements.join('\n  ')}
}`;
}

function landSums(gpu: Gpu, sums: GPUBuffer, { population, column, start }: Target): void {
  const { headcount, bound } = membershipOf(gpu, population);
  const resources = [headcount, readColumn(gpu, population.memberColumn), sums, writeColumn(gpu, column)];
  dispatch(
    gpu,
    addSumsKernel(gpu, column.type),
    bound,
    [recorderOf(gpu).uniforms(SUMS_UNIFORMS, { start })],
    resources,
  );
}
