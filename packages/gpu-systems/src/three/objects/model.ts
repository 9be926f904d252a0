import type { Reading, Skeleton } from '@tessera-ecs/core/internal';
import { Matrix4, type Object3D, PropertyBinding, Quaternion, type SkinnedMesh, Vector3 } from 'three/webgpu';
import { hasInstance, instanceMatrixOf, isInstancer } from './instances.ts';
import { drawnBoneOf, isWithin, skinsIn, skinsShowing } from './skins.ts';
import { beginReading, worldMatrixOf } from './world-matrix.ts';

const [x, y, z, across] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [basis, drawn, elsewhere] = [new Matrix4(), new Matrix4(), new Matrix4()];
const rotation = new Quaternion();

export const labelOf = ({ name }: Object3D): string => (name ? `"${name}"` : 'the bound object');

/** An object that is bound to an entity. It only ever reads the game's scene. */
export class Model implements Skeleton {
  readonly root: Object3D;
  /** With the skin whose skeleton has it, if it is not within the root. */
  #found = new Map<string, { part: Object3D; skin?: SkinnedMesh }>();

  constructor(root: Object3D) {
    this.root = root;
  }

  readBone(name?: string, instance?: number): Reading | string | undefined {
    const part = this.findPart(name);
    if (!part) return undefined;
    beginReading();
    if (instance !== undefined) return readInstance(part, instance);
    const [skin, ...others] = skinsShowing(this.root, part);
    const reading = poseOf(skin ? drawnBoneOf(skin, part, drawn) : worldMatrixOf(part), part);
    if (others.some((other) => !isAlike(drawnBoneOf(other, part, elsewhere), drawn))) {
      reading.ambiguity = `several meshes draw ${labelOf(part)} in different places. Bind each to an entity of its own.`;
    }
    return reading;
  }

  boneNames(): string[] {
    return [...new Set(namedParts(this.root).map((part) => part.name))];
  }

  findPart(name?: string): Object3D | undefined {
    const { root } = this;
    if (name === undefined) return root;
    const known = this.#found.get(name);
    if (known && isWithin(known.skin ?? known.part, root) && (!known.skin || hasBone(known.skin, known.part))) {
      return known.part;
    }
    const part = findNamed(namedParts(root), name);
    if (!part) return undefined;
    this.#found.set(name, {
      part,
      skin: isWithin(part, root) ? undefined : skinsIn(root).find((skin) => hasBone(skin, part)),
    });
    return part;
  }
}

const hasBone = ({ skeleton }: SkinnedMesh, part: Object3D): boolean => (skeleton.bones as Object3D[]).includes(part);

/** Meshes that share a skeleton need not hold it. */
function namedParts(root: Object3D): Object3D[] {
  const parts: Object3D[] = [];
  root.traverse((part) => parts.push(part));
  return [...parts, ...skinsIn(root).flatMap(({ skeleton }) => skeleton.bones)].filter((part) => part?.name);
}

/** three's loaders strip some characters from names, and number the names that then clash. */
function findNamed(parts: Object3D[], name: string): Object3D | undefined {
  const stripped = PropertyBinding.sanitizeNodeName(name);
  return (
    parts.find((part) => part.name === name) ??
    parts.find(({ userData }) => (userData.name ?? userData.originalName) === name) ??
    parts.find((part) => part.name === stripped)
  );
}

function readInstance(part: Object3D, instance: number): Reading | string {
  if (!isInstancer(part)) {
    return `${labelOf(part)} is no InstancedMesh or BatchedMesh. Bind one, or give its name as bone.`;
  }
  if (!hasInstance(part, instance)) {
    return `${labelOf(part)} has no instance ${instance}. Give one that it draws, and remove a socket with its instance.`;
  }
  return poseOf(instanceMatrixOf(part, instance, drawn), part);
}

/** Bind matrices from a file are rounded to `f32`. */
function isAlike(a: Matrix4, b: Matrix4): boolean {
  const tolerance = 1e-4 * a.getMaxScaleOnAxis() + 1e-6 * x.setFromMatrixPosition(a).length();
  return a.elements.every((value, at) => Math.abs(value - b.elements[at]) <= tolerance);
}

export function poseOf({ elements }: Matrix4, part: Object3D): Reading {
  // The matrix may be sheared or mirrored, so a true rotation is built from two of its axes: y, along which bones
  // point, and z, which models face. Whichever axis was mirrored, only x is then left pointing the wrong way.
  y.fromArray(elements, 4).normalize();
  x.crossVectors(y, z.fromArray(elements, 8).normalize());
  if (x.lengthSq() > 1e-12) rotation.setFromRotationMatrix(basis.makeBasis(x.normalize(), y, z.crossVectors(x, y)));
  else multiplyRotations(part);
  return {
    position: [elements[12], elements[13], elements[14]],
    rotation: [rotation.x, rotation.y, rotation.z, rotation.w],
    // The threshold keeps rounding from mirroring a part that is scaled flat.
    isMirrored: x.dot(across.fromArray(elements).normalize()) < -1e-6,
  };
}

/** For a part that is scaled flat, whose matrix has lost its axes. */
function multiplyRotations(part: Object3D): void {
  rotation.copy(part.quaternion);
  part.traverseAncestors((ancestor) => rotation.premultiply(ancestor.quaternion));
}
