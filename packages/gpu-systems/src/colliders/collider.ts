import { getComponents } from '@tessera-ecs/core';
import {
  checkEntity,
  checkFlag,
  checkNumber,
  checkOptions,
  checkVector,
  ensurePose,
  isPrefab,
  type Records,
  recordsOf,
  show,
  slotOf,
  writeField,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';

/**
 * Centred on the pose. A plane is solid below its own y axis. A box of two numbers has no end along z. A capsule
 * lies along y, and its `length` is between the centres of its ends.
 */
export type ColliderShape =
  'plane' | { sphere: number } | { box: ArrayLike<number> } | { capsule: { radius: number; length: number } };

/** The shape's sizes go into the `Collider` component, where systems can animate them. */
export interface ColliderOptions {
  shape: ColliderShape;
  /** Keeps particles in the shape, as a tank or a bowl does. */
  inside?: boolean;
}

export interface Collider {
  isPlane: boolean;
  inside: boolean;
}

/** The depth of a box that has no end. Its square still fits an `f32`. */
const ENDLESS = 1e18;

/** They travel as uniforms, and every particle tests each of them. */
export const MOST_COLLIDERS = 64;

export const collidersOf: (world: World) => Records<Collider> = /* @__PURE__ */ recordsOf<Collider>('Collider', {
  inherit: (prefab, world, eid) => enterCollider(world, eid, { ...prefab }),
});

function checkRoom(world: World, eid: EntityId): void {
  const colliders = collidersOf(world);
  if (colliders.size < MOST_COLLIDERS || colliders.has(eid) || isPrefab(world, eid)) return;
  throw new Error(`addCollider: this world has ${MOST_COLLIDERS} colliders, which is the limit. Remove one first.`);
}

function enterCollider(world: World, eid: EntityId, collider: Collider): void {
  checkRoom(world, eid);
  ensurePose(world, eid);
  collidersOf(world).add(eid, collider);
}

/**
 * Makes an entity solid to the particles of collider, collision and fluid stages. It moves with its pose, and
 * pushes what is in its way. A second call changes its shape.
 */
export function addCollider(world: World, eid: EntityId, options: ColliderOptions): EntityId {
  checkEntity('addCollider', world, eid);
  checkOptions('addCollider', options, ['shape', 'inside']);
  const { size, radius } = asRoundedBox(options.shape);
  const inside = checkFlag('addCollider: inside', options.inside);
  checkRoom(world, eid);

  const { Collider } = getComponents(world);
  writeField(Collider.size, slotOf(world, eid), size);
  Collider.radius[slotOf(world, eid)] = radius;
  enterCollider(world, eid, { isPlane: options.shape === 'plane', inside });
  return eid;
}

function asRoundedBox(shape: ColliderShape): { size: number[]; radius: number } {
  if (shape === 'plane') return { size: [0, 0, 0], radius: 0 };
  if (typeof shape === 'object' && shape !== null && Object.keys(shape).length === 1) {
    if ('sphere' in shape)
      return { size: [0, 0, 0], radius: checkNumber('addCollider: sphere', shape.sphere, 'positive') };
    if ('box' in shape) {
      const [x, y, z = ENDLESS] = checkVector(
        'addCollider: box',
        shape.box,
        shape.box?.length === 2 ? 2 : 3,
        'positive',
      );
      return { size: [x, y, z], radius: 0 };
    }
    if ('capsule' in shape) {
      checkOptions('addCollider: capsule', shape.capsule, ['radius', 'length']);
      return {
        size: [0, checkNumber("addCollider: the capsule's length", shape.capsule.length, 'nonNegative'), 0],
        radius: checkNumber("addCollider: the capsule's radius", shape.capsule.radius, 'positive'),
      };
    }
  }
  throw new Error(
    `addCollider: shape is ${show(shape)}. ` +
      "Give 'plane', { sphere: radius }, { box: [x, y, z] } or { capsule: { radius, length } }.",
  );
}
