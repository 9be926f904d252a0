import type { World } from 'bitecs';
import { idArray } from './bitecs.ts';
import { carryValues, createComponent, type Fields, type QuaternionField, type Vec3Field } from './fields.ts';
import { listen } from './listen.ts';
import { statePerWorld } from './state.ts';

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
export const getComponents: (world: World) => Components = /* @__PURE__ */ statePerWorld((world) => {
  const create = <Component extends Fields>(fields: Component): Component => {
    const component = createComponent(fields);
    listen(world, carryValues(world, component, Object.keys(fields)));
    return component;
  };
  return {
    Pose: create({ position: vec3Field(), rotation: quaternionField() }),
    Motion: create({ axis: vec3Field(), spin: [], velocity: vec3Field() }),
    Socket: create({ owner: idArray(), offset: vec3Field(), rotation: quaternionField() }),
    Grid: create({ size: vec3Field(), pivot: vec3Field() }),
    Mosaic: create({ radius: [], fade: [] }),
    Emitter: create({ rate: [] }),
    Collider: create({ size: vec3Field(), radius: [] }),
  };
});
