import { readClock } from '@tessera-ecs/core/internal';
import { HEADCOUNT_STRUCT } from '../../columns/headcount.wgsl.ts';
import type { Slice } from '../../device/arena.ts';
import type { Bindable } from '../../device/bind-groups.ts';
import type { KernelSource } from '../../device/kernel.ts';
import { defineStruct } from '../../device/layout.ts';
import { recorderOf } from '../../device/recorder.ts';
import type { Space } from '../../grid/buckets.ts';
import { expandSnippet, generated, type Line, type Snippet } from '../../wgsl/snippet.ts';
import { namesUsed } from '../../wgsl/usage.ts';
import { type Recipe, resourcesOf } from '../recipe.ts';
import type { Run } from '../run.ts';
import { Arrays } from './arrays.ts';
import { bindArrays } from './bind-arrays.ts';
import { Bindings, type Limits } from './bindings.ts';
import type { Context } from './context.ts';
import { declareMain } from './main.wgsl.ts';

/** `time` in WGSL. */
const TIME = /* @__PURE__ */ defineStruct({
  delta: 'f32',
  elapsed: 'f32',
  frame: 'u32',
  iteration: 'u32',
  remaining: 'f32',
  dropped: 'f32',
  lastDelta: 'f32',
  pausedFrames: 'u32',
});

/** Spreading `time` would take a tenth of a run's time on the main thread. */
function sendTime({ gpu, time, lastDelta = time.delta }: Run): Slice {
  const { delta, elapsed, frame, iteration, remaining, dropped } = time;
  const { pausedFrames } = readClock(gpu.world);
  return recorderOf(gpu).uniforms(TIME, {
    delta,
    elapsed,
    frame,
    iteration,
    remaining,
    dropped,
    lastDelta,
    pausedFrames,
  });
}

/** A recipe as WGSL, for one kind of space, with what it takes to run it. */
export interface Shader extends Pick<Context, 'before' | 'after' | 'untrusted' | 'helpers'> {
  source: KernelSource;
  lines: Line[];
  find(run: Run): [uniforms: Slice[], resources: Bindable[]];
}

/** Throws, naming the user's line, at every mistake that can be seen without compiling. */
export function generateShader(recipe: Recipe, space: Space, limits: Limits, variant?: string): Shader {
  const resources = resourcesOf(recipe);
  const snippets = [recipe.body, recipe.functions, ...resources.flatMap((resource) => resource.snippets ?? [])];
  const context: Context = {
    recipe,
    space,
    variant,
    limits,
    snippets,
    used: namesUsed(snippets),
    written: new Set(),
    moreFields: [],
    neededFields: new Set(),
    kept: new Set(),
    timeUniform: 'time',
    needsEntity: false,
    replacements: new Map(),
    offeredLoops: new Map(),
    arrays: new Arrays(),
    bindings: new Bindings(),
    enter: [],
    leave: [],
    before: [],
    after: [],
  };
  for (const part of [recipe.domain, ...resources]) part.plan?.(context);
  context.bindings.uniform(context.timeUniform, TIME, sendTime);

  const expand = (snippet: Snippet): Line[] =>
    expandSnippet(snippet, (context.expandLoop as Required<Context>['expandLoop'])(snippet), context.replacements);
  const userLines = [
    ...expand(recipe.functions),
    ...generated('fn tessera_body() {'),
    ...expand(recipe.body),
    ...generated('}'),
  ];
  const declarations = [
    HEADCOUNT_STRUCT,
    ...resources.map((resource) => resource.declare?.(context)),
    declareMain(context),
    bindArrays(context),
  ];
  const lines = [...userLines, ...generated(declarations.filter(Boolean).join('\n'))];
  const { uniforms, bindings, find } = context.bindings.seal();
  const source = { label: recipe.label, uniforms, bindings, code: lines.map(({ text }) => text).join('\n') };
  const { before, after, untrusted, helpers } = context;
  return { source, lines, find, before, after, untrusted, helpers };
}
