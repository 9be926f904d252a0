import {
  type Camera,
  type Material,
  type Mesh,
  type NodeMaterial,
  type Object3D,
  Sphere,
  type Sprite,
  Vector3,
} from 'three/webgpu';
import type { Shape } from '../../mosaic/shapes.ts';
import { feignsDepth, ignoresDepth } from './materials.ts';

const point = /* @__PURE__ */ new Vector3();

/** Endless where the CPU cannot know. */
function boundsOf(object: Object3D, material: Material, camera: Camera): Sphere {
  const { positionNode, vertexNode } = material as NodeMaterial;
  const bounds = new Sphere(new Vector3(), Number.POSITIVE_INFINITY);
  if (
    positionNode ||
    vertexNode ||
    'isSkinnedMesh' in object ||
    'isInstancedMesh' in object ||
    'isBatchedMesh' in object
  ) {
    return bounds;
  }
  if ('isSprite' in object) {
    const { center, material: look } = object as Sprite;
    const distance = point.setFromMatrixPosition(object.matrixWorld).applyMatrix4(camera.matrixWorldInverse).length();
    bounds.radius =
      (Math.SQRT1_2 + Math.hypot(center.x - 0.5, center.y - 0.5)) * (look.sizeAttenuation ? 1 : 1 + distance);
    return bounds.applyMatrix4(object.matrixWorld);
  }
  const { boundingSphere } = (object as Mesh).geometry;
  return boundingSphere ? bounds.copy(boundingSphere).applyMatrix4(object.matrixWorld) : bounds;
}

/** Where one render drew things that may show although the depth has something in front of them. */
export class Exposure {
  #bounds: Sphere[] = [];
  #camera: Camera;
  /** Until it has, as with a sky, nothing can have been drawn over a wall. */
  #hasDepth: boolean;
  #hasErasedDepth = false;

  constructor(camera: Camera, startsWithDepth: boolean) {
    this.#camera = camera;
    this.#hasDepth = startsWithDepth;
  }

  /** `isAfterCopy` says that the mosaic will use the depth as it was before this draw. */
  note(object: Object3D, material: Material, isAfterCopy: boolean): void {
    const isOnTop = this.#hasDepth && ignoresDepth(material);
    if (material.colorWrite && (isOnTop || this.#hasErasedDepth || feignsDepth(material))) {
      this.#bounds.push(boundsOf(object, material, this.#camera));
    }
    this.#hasDepth ||= material.depthWrite;
    this.#hasErasedDepth ||= isOnTop && isAfterCopy && material.depthWrite;
  }

  reaches({ ends, radius }: Shape): boolean {
    if (this.#bounds.length === 0) return false;
    if (ends.some(({ anchor }) => anchor)) return true;
    const [start, end = start] = ends.map(({ position }) => new Vector3().fromArray(position));
    const reach = radius + start.distanceTo(end) / 2;
    point.lerpVectors(start, end, 0.5);
    return this.#bounds.some((bounds) => !(bounds.distanceToPoint(point) > reach));
  }
}
