import { bindSkeleton, checkEntity, type Pose, show } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { Matrix4, type Object3D, PropertyBinding, Quaternion, Vector3 } from 'three/webgpu';

/**
 * Lets sockets on this entity follow the bones of a three object, or any other named part of it.
 * Binding another object replaces the first, and the sockets carry over. Returns `eid`.
 */
export function bindObject(world: World, eid: EntityId, object: Object3D): EntityId {
  checkEntity('bindObject', world, eid);
  if (!object?.isObject3D) {
    throw new Error(`bindObject needs an Object3D, and got ${show(object)}. From a loaded glTF, pass gltf.scene.`);
  }
  const found = new Map<string, Object3D>();
  bindSkeleton(world, eid, {
    readBone(name) {
      let part = found.get(name);
      if (!part || !isWithin(part, object)) part = findPart(object, name);
      if (part) found.set(name, part);
      return part && worldPoseOf(part);
    },
    boneNames: () => [...new Set(namedParts(object).map((part) => part.name))],
  });
  return eid;
}

const isWithin = (part: Object3D | null, root: Object3D): boolean =>
  part !== null && (part === root || isWithin(part.parent, root));

function namedParts(root: Object3D): Object3D[] {
  const parts: Object3D[] = [];
  root.traverse((part) => part.name && parts.push(part));
  return parts;
}

/** three's loaders strip some characters from names, and number the names that then clash. */
function findPart(root: Object3D, name: string): Object3D | undefined {
  const parts = namedParts(root);
  const stripped = PropertyBinding.sanitizeNodeName(String(name));
  return (
    parts.find((part) => part.name === name) ??
    parts.find(({ userData }) => (userData.name ?? userData.originalName) === name) ??
    parts.find((part) => part.name === stripped)
  );
}

const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();
const rotation = new Quaternion();

function worldPoseOf(part: Object3D): Pose {
  part.updateWorldMatrix(true, false);
  const { elements } = part.matrixWorld;
  // The matrix may be sheared or mirrored, so a true rotation is built from two of its axes: y, along which bones
  // point, and z, which models face. An offset up and forward then stays up and forward on a mirrored model.
  y.fromArray(elements, 4).normalize();
  x.crossVectors(y, z.fromArray(elements, 8).normalize());
  if (x.lengthSq() > 1e-12) rotation.setFromRotationMatrix(basis.makeBasis(x.normalize(), y, z.crossVectors(x, y)));
  else multiplyRotations(part);
  return { position: [elements[12], elements[13], elements[14]], rotation: rotation.toArray() };
}

/** For a part that is scaled flat, whose matrix has lost its axes. */
function multiplyRotations(part: Object3D): void {
  rotation.copy(part.quaternion);
  part.traverseAncestors((ancestor) => rotation.premultiply(ancestor.quaternion));
}
