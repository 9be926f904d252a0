import type { EntityId, World } from 'bitecs';
import { addComponent, type Observer, onGet, onSet } from './bitecs.ts';
import { slotOf } from './entities.ts';

export type Vec3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Three arrays of one of Tessera's components. */
export type Vec3Field = Record<'x' | 'y' | 'z', number[]>;

/** A rotation in one of Tessera's components. */
export type QuaternionField = Record<'x' | 'y' | 'z' | 'w', number[]>;

export type Fields = Record<string, number[] | Vec3Field | QuaternionField>;

export const readVec3 = ({ x, y, z }: Vec3Field, slot: number): Vec3 => [x[slot], y[slot], z[slot]];

export const readQuaternion = ({ x, y, z, w }: QuaternionField, slot: number): Quaternion => [
  x[slot],
  y[slot],
  z[slot],
  w[slot],
];

export function writeField(field: Vec3Field | QuaternionField, slot: number, values: ArrayLike<number>): void {
  field.x[slot] = values[0];
  field.y[slot] = values[1];
  field.z[slot] = values[2];
  if ('w' in field) field.w[slot] = values[3];
}

/** bitecs's serializers take only arrays for a component's keys, so they are shown `positionX` and not `position`. */
export function createComponent<Component extends Fields>(fields: Component): Component {
  const component = {};
  for (const [name, field] of Object.entries(fields)) {
    Object.defineProperty(component, name, { value: field, writable: true, enumerable: Array.isArray(field) });
    for (const axis of Array.isArray(field) ? [] : (Object.keys(field) as 'x'[])) {
      const get = (): number[] => ((component as Fields)[name] as Vec3Field)[axis];
      Object.defineProperty(component, name + axis.toUpperCase(), { get, enumerable: true });
    }
  }
  return component as Component;
}

/** Options that were spread from such a component have `positionX` where they mean `position`. */
export function nestFields<Options>(options: Options, names: string[]): Options {
  if (typeof options !== 'object' || options === null) return options;
  if (!names.some((name) => `${name}X` in options)) return options;
  const nested: Record<string, unknown> = Object.create(options);
  for (const [key, value] of Object.entries(options)) {
    const name = key.slice(0, -1);
    if (!names.includes(name) || !/[W-Z]$/.test(key)) Object.defineProperty(nested, key, { value, enumerable: true });
    else if (!(name in options)) nested[name] = { ...(nested[name] as object), [key.slice(-1).toLowerCase()]: value };
  }
  return nested as Options;
}

const SOURCE = Symbol('source');

/** Calls back when an entity is given another's component, as by `IsA`. */
export const onInherit = (component: object, callback: (eid: EntityId, source: EntityId) => void): Observer[] => [
  onGet(component, (eid) => ({ [SOURCE]: eid })),
  onSet(component, (eid, data) => {
    const source = (data as { [SOURCE]?: EntityId } | null)?.[SOURCE];
    if (source !== undefined && source !== eid) callback(eid, source);
  }),
];

/** Makes `getComponent`, `setComponent` and `IsA` carry these fields' values. A vector is an array there. */
export function carryValues(world: World, component: Fields, names: string[]): Observer[] {
  const arraysOf = (name: string): number[][] =>
    'x' in component[name] ? Object.values(component[name]) : [component[name]];
  const read = (eid: EntityId, name: string): number | number[] => {
    const values = arraysOf(name).map((array) => array[slotOf(world, eid)]);
    return values.length === 1 ? values[0] : values;
  };
  const write = (eid: EntityId, name: string, given: unknown): void => {
    for (const [axis, array] of arraysOf(name).entries()) {
      const parts = Object(given);
      // Data of any other shape is for the game's own observers.
      const value = 'x' in component[name] ? (parts[axis] ?? parts['xyzw'[axis]]) : given;
      if (typeof value === 'number') array[slotOf(world, eid)] = value;
    }
  };
  return [
    onGet(component, (eid) => Object.fromEntries(names.map((name) => [name, read(eid, name)]))),
    onSet(component, (eid, data) => {
      for (const name of names) write(eid, name, Object(data)[name]);
      addComponent(world, eid, component);
    }),
  ];
}
