import { createSocket, framesBegun, type Reading, statePerWorld } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { Matrix4, type Object3D, type SkinnedMesh, Vector3 } from 'three/webgpu';
import { poseOf } from '../objects/model.ts';
import { drawnBoneOf } from '../objects/skins.ts';
import { beginReading } from '../objects/world-matrix.ts';

/** The skins that `bindCloth` has made cloth of. */
export const clothSkins = new WeakSet<Object3D>();

/** From a skin's geometry to the space of one of its bones. */
export const bindingOf = ({ skeleton, bindMatrix }: SkinnedMesh, joint: number): Matrix4 =>
  new Matrix4().multiplyMatrices(skeleton.boneInverses[joint], bindMatrix);

/**
 * The scale, shear and mirror of a matrix, without its turn or its place. It is rounded, so that characters of one
 * size get the very same numbers however they stand. Undefined if the matrix is flat or not finite.
 */
export function stretchOf(matrix: Matrix4): Matrix4 | undefined {
  const [x, y, z] = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(matrix, column));
  const u = x.clone().normalize();
  const v = y.clone().projectOnPlane(u).normalize();
  const w = u.clone().cross(v);
  const step = 2 ** Math.round(Math.log2(matrix.getMaxScaleOnAxis()) - 16);
  const along = (axis: Vector3, column: Vector3): number => Math.round(axis.dot(column) / step) * step + 0;
  const stretch = new Matrix4().makeBasis(
    new Vector3(along(u, x), 0, 0),
    new Vector3(along(u, y), along(v, y), 0),
    new Vector3(along(u, z), along(v, z), along(w, z)),
  );
  return Math.abs(stretch.determinant()) > 0 ? stretch : undefined;
}

const lastReadingOf = /* @__PURE__ */ statePerWorld(() => ({ frame: -1 }));

/**
 * A socket at `place` in the space of a skin's bone. All such sockets share one reading of the scene in a frame, so a
 * bone is worked out once. `also` runs within that reading.
 */
export function addBoneSocket(
  what: string,
  world: World,
  owner: EntityId,
  { skin, bone, place, also }: { skin: SkinnedMesh; bone: Object3D; place: Matrix4; also?: () => void },
): EntityId {
  const [last, matrix] = [lastReadingOf(world), new Matrix4()];
  let readIn = framesBegun(world);
  const source = (): Reading => {
    const frame = framesBegun(world);
    // A second time in one frame is out of turn, and the game may have moved it.
    if (last.frame !== frame || readIn === frame) beginReading();
    last.frame = readIn = frame;
    also?.();
    return poseOf(drawnBoneOf(skin, bone, matrix).multiply(place), bone);
  };
  return createSocket(what, world, owner, { sourceFor: () => source });
}
