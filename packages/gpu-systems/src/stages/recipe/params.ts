import { checkIdentifier, checkOptions, show } from '@tessera-ecs/core/internal';
import { defineStruct, type Struct, shapeOf, type UniformType, type UniformValue } from '../../device/layout.ts';
import { fieldName } from '../../wgsl/names.ts';
import type { Param } from '../options.ts';
import { liveFields } from './live.ts';

type Values = Record<string, number | number[]>;

export interface Params {
  struct: Struct;
  /** What the game sees and sets. */
  live: Values;
  /** Checks new values for some, and sets none. */
  check(changes: Record<string, unknown>): Values;
  /** The values by their names in the struct. */
  current(overrides?: Values): Record<string, UniformValue>;
}

/** WebGPU's default limit for one uniform binding. */
const MOST_BYTES = 65536;

function typeOfParam(what: string, param: Param): UniformType {
  if (typeof param === 'number') return 'f32';
  if (typeof param === 'object' && param !== null && 'type' in param) {
    checkOptions(what, param, ['type', 'value', 'check']);
    if (shapeOf(param.type)) return param.type;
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
    scalar === 'f' ? Number.isFinite(item) : item === (scalar === 'u' ? (item as number) >>> 0 : (item as number) | 0);
  const items = length === 1 ? [value] : Array.from((value ?? []) as ArrayLike<unknown>);
  if (items.length === length && items.every(fits)) return (length === 1 ? value : items) as number | number[];
  const kind = scalar === 'f' ? 'finite' : 'whole';
  throw new Error(
    `${what} is ${show(value)}. Give ${length === 1 ? `a ${kind} number` : `${length} ${kind} numbers`} for its ${type}.`,
  );
}

/** The struct also holds the `inherited` ones, which are set where they were declared. */
export function describeParams(owner: string, declared: Record<string, Param>, inherited?: Params): Params {
  const label = (name: string): string => `${owner}: the parameter "${name}"`;
  const types = new Map<string, UniformType>();
  const values: Values = {};
  const accept = (name: string, value: unknown) => {
    (declared[name] as Extract<Param, { type: string }>).check?.(value);
    return checkValue(label(name), types.get(name) as UniformType, value);
  };
  for (const [name, param] of Object.entries(declared)) {
    checkIdentifier(`${owner}: a parameter`, name);
    types.set(name, typeOfParam(label(name), param));
    values[name] = accept(name, typeof param === 'object' && 'type' in param ? param.value : param);
  }
  const renamed = <Value>(entries: Iterable<[string, Value]>) =>
    Object.fromEntries(Array.from(entries, ([name, value]) => [fieldName(name), value]));
  const struct = defineStruct({
    ...Object.fromEntries(inherited?.struct.fields.map(({ name, type }) => [name, type]) ?? []),
    ...renamed(types),
  });
  if (struct.words * 4 > MOST_BYTES) {
    throw new Error(
      `${owner}: the parameters take ${struct.words * 4} bytes, and the limit is ${MOST_BYTES}. Pass a buffer in \`inputs\`.`,
    );
  }
  const liveCopyOf = (fields: Values): Values => liveFields(`${owner}: params`, fields, accept);
  return {
    struct,
    live: liveCopyOf(values),
    check: (changes) => ({ ...Object.assign(liveCopyOf({ ...values }), changes as Values) }),
    current: (overrides) => ({ ...inherited?.current(), ...renamed(Object.entries({ ...values, ...overrides })) }),
  };
}
