import { Box3, Matrix4, type Object3D, type SkinnedMesh, Vector3 } from 'three/webgpu';
import { cloudOf } from '../fit/cloud.ts';
import { LEAST_SHARE, MESH } from '../fit/vertices.ts';
import { drawnBoneOf } from '../objects/skins.ts';
import { bindingOf, stretchOf } from './bones.ts';

/** A bone, and the vertices that it moves as they were bound, in its own axes and at the world's scale. */
export interface Flesh {
  bone: Object3D;
  skin: SkinnedMesh;
  /** From the bone's space to that of the points. */
  stretch: Matrix4;
  /** From the space in which the skeleton was bound. */
  fromBound: Matrix4;
  points: Vector3[];
}

/** A vertex at a joint belongs to both bones, so that their capsules meet. A bone that is scaled flat has none. */
export function fleshOf(skins: SkinnedMesh[]): Map<Object3D, Flesh> {
  const all = new Map<Object3D, Flesh>();
  for (const skin of skins) {
    const cloud = cloudOf(skin.geometry, { joints: 'all' });
    const parts = cloud?.joints.map((joint) => {
      const bone = joint === MESH ? undefined : skin.skeleton.bones[joint];
      const stretch = bone && (all.get(bone)?.stretch ?? stretchOf(drawnBoneOf(skin, bone, new Matrix4())));
      if (!bone || !stretch) return undefined;
      const fromBound = stretch.clone().multiply(skin.skeleton.boneInverses[joint]);
      const flesh = all.get(bone) ?? { bone, skin, stretch, fromBound, points: [] };
      all.set(bone, flesh);
      return { points: flesh.points, matrix: bindingOf(skin, joint).premultiply(stretch) };
    });
    for (const { position, pulls, index } of cloud?.all ?? []) {
      if (!Number.isFinite(position.lengthSq())) {
        throw new Error(`fitCapsules: vertex ${index} of "${skin.name}" is not finite. Mend the model.`);
      }
      for (const { joint, weight } of pulls) {
        const part = weight >= LEAST_SHARE ? parts?.[joint] : undefined;
        part?.points.push(position.clone().applyMatrix4(part.matrix));
      }
    }
  }
  for (const { bone, points } of all.values()) if (points.length === 0) all.delete(bone);
  return all;
}

/** From one bone's points to another's, as they were bound. */
export const between = (from: Flesh, to: Flesh): Matrix4 => from.fromBound.clone().invert().premultiply(to.fromBound);

/** The nearest bone above that has any. */
export function parentOf(all: Map<Object3D, Flesh>, { parent }: Object3D): Flesh | undefined {
  return parent ? (all.get(parent) ?? parentOf(all, parent)) : undefined;
}

const depthOf = ({ parent }: Object3D): number => (parent ? depthOf(parent) + 1 : 0);

const extentOf = (points: Vector3[]): number => Math.max(...new Box3().setFromPoints(points).getSize(new Vector3()));

/** Of the whole body's length. On a person that is 13 cm: more than a finger or a jaw, and less than a hand. */
const SMALLEST_PART = 0.075;

/** Gives the vertices of fingers, toes and the bones of a face to the bone above, from the tips inward. */
export function mergeSmall(all: Map<Object3D, Flesh>): void {
  const parts = [...all.values()].sort((a, b) => depthOf(b.bone) - depthOf(a.bone));
  const moved = (from: Flesh, to: Flesh): Vector3[] => {
    const matrix = between(from, to);
    return from.points.map((point) => point.clone().applyMatrix4(matrix));
  };
  const least = SMALLEST_PART * extentOf(parts.flatMap((part) => moved(part, parts[parts.length - 1])));
  const inner = new Set<Flesh>();
  for (const part of parts) {
    const parent = parentOf(all, part.bone);
    if (!parent) continue;
    if (inner.has(part) || extentOf(part.points) >= least) inner.add(parent);
    else {
      parent.points = parent.points.concat(moved(part, parent));
      all.delete(part.bone);
    }
  }
}
