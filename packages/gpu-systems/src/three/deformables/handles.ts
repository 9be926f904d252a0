import { Vector3 } from 'three/webgpu';
import type { Figure } from '../../deformables/design/figure.ts';

/** Three places in a list. A rope's link is a triangle whose last two corners are the same. */
export type Corners = [number, number, number];

/**
 * The points of a figure as what is drawn holds on to them: each with one place at rest. So the vertices of a UV seam
 * have one handle, and two that are sewn together from different places have a handle each.
 */
export interface Handles {
  isRope: boolean;
  points: number[];
  places: Vector3[];
  ofVertex: Uint32Array;
  /** Those of each point. */
  ofPoint: number[][];
  faces: Corners[];
}

/** Nearer than this share of the figure's size, two places are one. */
const SAME_PLACE = 1e-4;

function sizeOf(positions: Float32Array): number {
  let size = 0;
  for (let at = 3; at < positions.length; at++) size = Math.max(size, Math.abs(positions[at] - positions[at % 3]));
  return size;
}

export const triplesOf = (list: ArrayLike<number>): Corners[] =>
  Array.from({ length: Math.floor(list.length / 3) }, (_, k) => [list[3 * k], list[3 * k + 1], list[3 * k + 2]]);

export function findHandles(figure: Figure, isRope: boolean): Handles {
  const { count, positions, pointOfVertex } = figure;
  const ofPoint = Array.from({ length: count }, (): number[] => []);
  const ofVertex = new Uint32Array(pointOfVertex.length);
  const handles: Handles = { isRope, points: [], places: [], ofVertex, ofPoint, faces: [] };
  const { points, places } = handles;
  const tolerance = SAME_PLACE * sizeOf(positions);
  pointOfVertex.forEach((point, vertex) => {
    const place = new Vector3().fromArray(positions, vertex * 3);
    const known = ofPoint[point].find((handle) => places[handle].distanceTo(place) <= tolerance);
    ofVertex[vertex] = known ?? points.length;
    if (known !== undefined) return;
    ofPoint[point].push(points.length);
    points.push(point);
    places.push(place);
  });
  handles.faces = isRope
    ? points.slice(1).map((_, k) => [k, k + 1, k + 1])
    : triplesOf(figure.corners.map((vertex) => ofVertex[vertex]));
  return handles;
}
