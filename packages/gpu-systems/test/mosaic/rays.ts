import { mat4d, vec3d } from 'wgpu-matrix';

export interface Camera {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
}

export interface Capsule {
  start: number[];
  end?: number[];
  radius: number;
}

/** A line through a point of the frame: from the eye, or through all of space where the camera is orthographic. */
export interface Ray {
  origin: ArrayLike<number>;
  direction: ArrayLike<number>;
  from: number;
}

/** Unprojects two points for each ray, which shares nothing with the way that the library finds an outline. */
export function raysOf({ view, projection }: Camera, width: number, height: number): (x: number, y: number) => Ray {
  const toWorld = mat4d.inverse(Array.from(view));
  const toView = mat4d.inverse(Array.from(projection));
  const eye = mat4d.getTranslation(toWorld);
  return (x, y) => {
    const inView = vec3d.transformMat4([(2 * x) / width - 1, 1 - (2 * y) / height, 0.5], toView);
    const point = vec3d.transformMat4(inView, toWorld);
    if (projection[11] !== 0) return { origin: eye, direction: vec3d.normalize(vec3d.subtract(point, eye)), from: 0 };
    const further = vec3d.transformMat4([inView[0], inView[1], inView[2] - 1], toWorld);
    return { origin: point, direction: vec3d.normalize(vec3d.subtract(further, point)), from: -Infinity };
  };
}

/** A ray's distance from a point on the axis is convex along the axis, so narrowing by thirds finds the least. */
export function hits({ origin, direction, from }: Ray, { start, end, radius }: Capsule): boolean {
  const to = end ?? start;
  const gapAt = (along: number): number => {
    const x = start[0] + (to[0] - start[0]) * along - origin[0];
    const y = start[1] + (to[1] - start[1]) * along - origin[1];
    const z = start[2] + (to[2] - start[2]) * along - origin[2];
    const t = Math.max(x * direction[0] + y * direction[1] + z * direction[2], from);
    return Math.sqrt((x - t * direction[0]) ** 2 + (y - t * direction[1]) ** 2 + (z - t * direction[2]) ** 2);
  };
  let [low, high] = [0, 1];
  for (let round = 0; end && round < 30; round++) {
    const third = (high - low) / 3;
    if (gapAt(low + third) < gapAt(high - third)) high -= third;
    else low += third;
  }
  return gapAt(low) <= radius;
}
