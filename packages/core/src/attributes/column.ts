import type { AttributeType, NumberArray } from './types.ts';

/**
 * One value for each slot, which the GPU keeps in one buffer. A column with a component is shared by every set
 * that declares it; one without lives on the GPU alone.
 */
export interface Column {
  /** Reads as a noun in errors. */
  readonly label: string;
  readonly type: AttributeType;
  readonly component?: object;
  /** Empty where the component is itself the array. */
  readonly fields?: readonly string[];
}

/** Looked up at each use, since a game may swap in longer arrays as it grows. */
export function arraysOf({ component, fields }: Column): NumberArray[] {
  if (!component || !fields) return [];
  return fields.length === 0
    ? [component as NumberArray]
    : fields.map((name) => (component as Record<string, NumberArray>)[name]);
}

/** The slots that the component has room for. A number array grows by itself. */
export const capacityOf = (column: Column): number =>
  Math.min(...arraysOf(column).map((values) => (Array.isArray(values) ? Number.POSITIVE_INFINITY : values.length)));

export const shareArrays = (a: Column, b: Column): boolean =>
  arraysOf(a).some((values) => arraysOf(b).includes(values));
