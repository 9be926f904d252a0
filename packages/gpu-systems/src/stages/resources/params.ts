import {
  checkEntries,
  checkFunction,
  checkIdentifier,
  checkOptions,
  fitsFloat,
  floatRange,
  isGiven,
  itemsOf,
  show,
} from '@tessera-ecs/core/internal';
import type { Slice } from '../../device/arena.ts';
import { defineStruct, type Struct, shapeOf, type UniformType, type UniformValue } from '../../device/layout.ts';
import { recorderOf } from '../../device/recorder.ts';
import { fieldName } from '../../wgsl/names.ts';
import { fieldsUsed } from '../../wgsl/usage.ts';
import { type Context, failAt } from '../code/context.ts';
import { liveFields } from '../live.ts';
import type { Param } from '../options.ts';
import type { Run } from '../run.ts';
import type { Resource, ResourceKind } from './resource.ts';

export type ParamValues = Record<string, number | number[]>;

/** The parameters that one stage or one group declares. */
export interface Params {
  declared: Map<string, Param>;
  types: Map<string, UniformType>;
  values: ParamValues;
  /** What the game sees and sets. */
  live: ParamValues;
  /** All of the values, with some changed. It checks those, and sets none. */
  check(changes: Record<string, unknown>): ParamValues;
}

/** `params` in WGSL: a stage's own, and those of the groups that it is in. */
export const params: ResourceKind<Resource & { own: Params; names: string[] }> = {
  options: ['params'],
  describe({ label, scopes }, given, old) {
    const own = old && !isGiven(given.params) ? old.own : describeParams(label, given.params || {});
    const { struct, holders } = layOutParams(label, [...scopes.map((scope) => scope.params), own]);
    const names = [...holders.keys()];
    const left = given.params ? [] : (old?.names.filter((name) => !holders.has(name)) ?? []);
    const write = ({ gpu, params: overrides }: Run): Slice => {
      const values: Record<string, UniformValue> = {};
      for (const [name, holder] of holders) values[fieldName(name)] = overrides?.[name] ?? holder.values[name];
      return recorderOf(gpu).uniforms(struct, values);
    };
    return {
      own,
      names,
      declare(context) {
        refuseLeft(context, left);
        if (names.length > 0) context.bindings.uniform('params', struct, write);
        return '';
      },
    };
  },
};

/** For a stage that is being moved out of a group. */
function refuseLeft(context: Context, left: string[]): void {
  for (const snippet of left.length > 0 ? context.snippets : []) {
    const { fields, isShadowed } = fieldsUsed(snippet.tokens, 'params');
    const lost = isShadowed ? undefined : fields.find(({ text }) => left.includes(text));
    if (!lost) continue;
    const message = `"${lost.text}" is a parameter of the group that it would leave. Declare it at the new place too.`;
    failAt(context, snippet, lost.line, message);
  }
}

/** Of two with one name, the later counts. */
export function layOutParams(owner: string, all: Params[]): { struct: Struct; holders: Map<string, Params> } {
  const holders = new Map(all.flatMap((holder) => [...holder.types.keys()].map((name) => [name, holder] as const)));
  const types = [...holders].map(([name, holder]) => [fieldName(name), holder.types.get(name)]);
  const struct = defineStruct(Object.fromEntries(types));
  if (struct.words * 4 <= MOST_BYTES) return { struct, holders };
  throw new Error(
    `${owner}: the parameters take ${struct.words * 4} bytes, and the limit is ${MOST_BYTES}. Pass a buffer in \`inputs\`.`,
  );
}

/** WebGPU's default limit for one uniform binding. */
const MOST_BYTES = 65536;

function typeOfParam(what: string, param: Param): UniformType {
  if (typeof param === 'number') return 'f32';
  if (typeof param === 'object' && param !== null && 'type' in param) {
    checkOptions(what, param, ['type', 'value', 'check']);
    if (isGiven(param.check)) checkFunction(`${what}: check`, param.check);
    if (typeof param.type === 'string' && shapeOf(param.type)) return param.type;
    throw new Error(
      `${what} has the type ${show(param.type)}. Give a scalar, a vector, mat3x3f, mat4x4f or array<vec4f, N>.`,
    );
  }
  if (typeof param === 'object' && [2, 3, 4].includes(param?.length)) return `vec${param.length}f` as UniformType;
  throw new Error(`${what} is ${show(param)}. Give a number, an array of 2 to 4 numbers, or { type, value }.`);
}

function checkValue(what: string, type: UniformType, value: unknown): number | number[] {
  const { scalar, length } = shapeOf(type) ?? { scalar: 'f', length: 1 };
  const fits = (item: unknown): boolean =>
    typeof item === 'number' && (scalar === 'f' ? fitsFloat(item) : item === (scalar === 'u' ? item >>> 0 : item | 0));
  const items = length === 1 ? [value] : itemsOf(value, length);
  if (items.length === length && items.every(fits)) return (length === 1 ? value : items) as number | number[];
  const kind = scalar === 'f' ? 'finite' : 'whole';
  throw new Error(
    `${what} is ${show(value)}. Give ${length === 1 ? `a ${kind} number` : `${length} ${kind} numbers`} for its ${type}${floatRange(items)}.`,
  );
}

export function describeParams(owner: string, given: Record<string, Param>): Params {
  const label = (name: string): string => `${owner}: the parameter "${name}"`;
  const declared = new Map(checkEntries(`${owner}: params`, given));
  const types = new Map<string, UniformType>();
  const values: ParamValues = {};
  const accept = (name: string, value: unknown) => {
    const param = declared.get(name) as Extract<Param, { type: string }>;
    if (param.check) param.check(value);
    return checkValue(label(name), types.get(name) as UniformType, value);
  };
  for (const [name, param] of declared) {
    checkIdentifier(`${owner}: a parameter`, name);
    types.set(name, typeOfParam(label(name), param));
    values[name] = accept(name, typeof param === 'object' && 'type' in param ? param.value : param);
  }
  const liveCopyOf = (fields: ParamValues): ParamValues => liveFields(`${owner}: params`, fields, accept);
  function check(changes: Record<string, unknown>): ParamValues {
    const changed = structuredClone(values);
    Object.assign(liveCopyOf(changed), Object.fromEntries(checkEntries(`${owner}: params`, changes)));
    return changed;
  }
  return { declared, types, values, live: liveCopyOf(values), check };
}
