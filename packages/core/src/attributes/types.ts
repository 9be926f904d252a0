import { checkChoice, checkNumber } from '../world/checks.ts';

/** An attribute's type, by its name in WGSL. */
export type AttributeType = 'f32' | 'u32' | 'i32' | `vec${2 | 3 | 4}${Scalar}`;

/** The letter that WGSL uses for `f32`, `u32` and `i32`. */
export type Scalar = 'f' | 'u' | 'i';

export type NumberArray =
  | number[]
  | Float32Array
  | Float64Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | Int8Array
  | Int16Array
  | Int32Array;

export const typeOf = (scalar: Scalar, width: number): AttributeType =>
  (width === 1 ? `${scalar}32` : `vec${width}${scalar}`) as AttributeType;

const TYPES = (['f', 'u', 'i'] as const).flatMap((scalar) => [1, 2, 3, 4].map((width) => typeOf(scalar, width)));

export const checkType = (what: string, type: unknown): AttributeType => checkChoice(what, type, TYPES);

export const widthOf = (type: AttributeType): number => (type[0] === 'v' ? type.charCodeAt(3) - 48 : 1);

export const scalarOf = (type: AttributeType): Scalar => (type[0] === 'v' ? type[4] : type[0]) as Scalar;

type ArrayOf<Type> = Type extends 'f32' | `${string}f`
  ? Float32Array
  : Type extends 'u32' | `${string}u`
    ? Uint32Array
    : Int32Array;
type FieldsOf<Type> =
  'x' | 'y' | (Type extends `vec2${string}` ? never : 'z') | (Type extends `vec4${string}` ? 'w' : never);

/** What `createAttribute` makes for a type: one typed array, or an object with one for each field. */
export type AttributeComponent<Type extends AttributeType> = Type extends `vec${string}`
  ? Record<FieldsOf<Type>, ArrayOf<Type>>
  : ArrayOf<Type>;

/**
 * Makes a component for entity ids below `capacity`: a typed array for a scalar, and `{ x, y, … }` of them for a
 * vector. Ids start at 1, so it holds `capacity - 1` entities.
 */
export function createAttribute<Type extends AttributeType>(type: Type, capacity: number): AttributeComponent<Type> {
  checkType('createAttribute: the type', type);
  checkNumber('createAttribute: the capacity', capacity, 'count', 2 ** 31);
  const Values = { f: Float32Array, u: Uint32Array, i: Int32Array }[scalarOf(type)];
  if (widthOf(type) === 1) return new Values(capacity) as AttributeComponent<Type>;
  const fields = [...'xyzw'].slice(0, widthOf(type));
  return Object.fromEntries(fields.map((field) => [field, new Values(capacity)])) as AttributeComponent<Type>;
}
