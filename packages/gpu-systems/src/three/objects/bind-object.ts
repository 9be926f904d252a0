import { bindSkeleton, checkEntity, show } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { Object3D } from 'three/webgpu';
import { Model } from './model.ts';

/**
 * Lets sockets on this entity follow the bones of a three object, or any other named part of it.
 * Binding another object replaces the first, and the sockets carry over. Returns `eid`.
 */
export function bindObject(world: World, eid: EntityId, object: Object3D): EntityId {
  checkEntity('bindObject', world, eid);
  if (!object?.isObject3D) {
    throw new Error(`bindObject needs an Object3D, and got ${show(object)}. From a loaded glTF, pass gltf.scene.`);
  }
  bindSkeleton(world, eid, new Model(object));
  return eid;
}
