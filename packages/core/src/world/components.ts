import type { World } from 'bitecs';
import { statePer } from './state.ts';

export type Vec3 = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Three arrays of one of Tessera's components. */
export type Vec3Field = Record<'x' | 'y' | 'z', number[]>;

/** A rotation in one of Tessera's components. */
export type QuaternionField = Record<'x' | 'y' | 'z' | 'w', number[]>;

/** Arrays indexed by entity id, or by `getId` where ids are versioned. */
export interface Components {
  /** Where an entity is, in world space. `poseSystem` overwrites that of a socket. */
  Pose: { position: Vec3Field; rotation: QuaternionField };
  /** `spin` is in radians a second about `axis`, and `velocity` in units a second. */
  Motion: { axis: Vec3Field; spin: number[]; velocity: Vec3Field };
  /** The place of a socket within its source. */
  Socket: { owner: number[]; offset: Vec3Field; rotation: QuaternionField };
  /** `size` is infinite along an axis that has no end. */
  Grid: { size: Vec3Field; pivot: Vec3Field };
  Mosaic: { radius: number[]; fade: number[] };
  /** `rate` is in particles a second. */
  Emitter: { rate: number[] };
  /** Every shape but the plane is a box of `size`, grown on all sides by `radius`. */
  Collider: { size: Vec3Field; radius: number[] };
}

const vec3Field = (): Vec3Field => ({ x: [], y: [], z: [] });
const quaternionField = (): QuaternionField => ({ ...vec3Field(), w: [] });

/** Tessera's components, which belong to this world alone. Ordinary systems can query and animate them. */
export const getComponents: (world: World) => Components = /* @__PURE__ */ statePer(() => ({
  Pose: { position: vec3Field(), rotation: quaternionField() },
  Motion: { axis: vec3Field(), spin: [], velocity: vec3Field() },
  Socket: { owner: [], offset: vec3Field(), rotation: quaternionField() },
  Grid: { size: vec3Field(), pivot: vec3Field() },
  Mosaic: { radius: [], fade: [] },
  Emitter: { rate: [] },
  Collider: { size: vec3Field(), radius: [] },
}));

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
