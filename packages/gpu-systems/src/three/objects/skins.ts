import { statePer } from '@tessera-ecs/core/internal';
import { type BufferGeometry, DetachedBindMode, Matrix4, type Object3D, type SkinnedMesh } from 'three/webgpu';
import { boneMatrixOf, worldMatrixOf } from './world-matrix.ts';

export const isWithin = (part: Object3D | null | undefined, root: Object3D): boolean =>
  !!part && (part === root || isWithin(part.parent, root));

export const isSkin = (object: Object3D): object is SkinnedMesh =>
  (object as SkinnedMesh).isSkinnedMesh === true &&
  !!(object as SkinnedMesh).skeleton &&
  (object as SkinnedMesh).geometry.hasAttribute('skinWeight');

export function skinsIn(object: Object3D, skins: SkinnedMesh[] = []): SkinnedMesh[] {
  if (isSkin(object)) skins.push(object);
  for (const child of object.children) skinsIn(child, skins);
  return skins;
}

const unbind = /* @__PURE__ */ new Matrix4();

/** Where a skin is drawn as if a bone were. A detached one takes the bone's pose along to its own place. */
export function drawnBoneOf(skin: SkinnedMesh, bone: Object3D, target: Matrix4): Matrix4 {
  target.copy(boneMatrixOf(bone, skin));
  if (skin.bindMode !== DetachedBindMode) return target;
  return target.premultiply(unbind.copy(skin.bindMatrix).invert()).premultiply(worldMatrixOf(skin));
}

const jointsUsedBy = statePer(({ attributes: { skinIndex, skinWeight } }: BufferGeometry) => {
  const joints = new Set<number>();
  for (let vertex = 0; vertex < skinIndex.count; vertex++) {
    for (let k = 0; k < 4; k++)
      if (skinWeight.getComponent(vertex, k) > 0) joints.add(skinIndex.getComponent(vertex, k));
  }
  return [...joints];
});

const isShown = (object: Object3D | null): boolean => !object || (object.visible && isShown(object.parent));
const isBare = (object: Object3D): boolean => !('geometry' in object) && object.children.every(isBare);

function orAll<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}

/** The skins that say where a bone shows, or a marker on one. A hat on a bone is drawn where it is, and has none. */
export function skinsShowing(root: Object3D, part: Object3D): SkinnedMesh[] {
  let nearest: Object3D | null = part;
  while (nearest && !('isBone' in nearest)) nearest = nearest.parent;
  const bone = nearest;
  if (!bone || (bone !== part && !isBare(part))) return [];
  const skins = skinsIn(root).filter(({ skeleton }) => (skeleton.bones as Object3D[]).includes(bone));
  if (skins.length < 2 || skins.every(({ bindMode }) => bindMode !== DetachedBindMode)) return skins.slice(0, 1);
  const moved = orAll(skins, ({ geometry, skeleton }) =>
    jointsUsedBy(geometry).some((joint) => isWithin(skeleton.bones[joint], bone)),
  );
  return orAll(moved, isShown);
}
