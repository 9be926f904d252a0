import { crossIn, type Figure } from './figure.ts';

/** Constraints of one kind, as flat lists. */
export interface Constraints {
  points: number[];
  numbers: number[];
}

/** What a figure is to the solver, whatever it is made of and wherever it is pinned. */
export interface Design {
  figure: Figure;
  /** Three numbers for each point. */
  places: number[];
  normals: Float32Array;
  /** For each point: the length, area or volume that it stands for, and its area to the wind. */
  measures: number[];
  sails: number[];
  /** How far from each point the surface can be from any. A round collider has to be kept off by more. */
  spans: number[];
  /** Two points; their distance, and the compliance that a unit of `stretch` gives, or if negative of `shear`. */
  links: Constraints;
  /** Four points; four weights, and the length at rest of the points' sum by those. Its square is the energy. */
  hinges: Constraints;
  /** Four points; their volume. */
  cells: Constraints;
  /** Two points; how far apart they can get. They are further ways for a tether, beside the links. */
  shortcuts: Constraints;
}

const none = (): Constraints => ({ points: [], numbers: [] });

/** With no constraints and no mass yet, but with all that its surface tells. */
export function beginDesign(figure: Figure, places: number[]): Design {
  const { positions, corners, triangles } = figure;
  const zeros = (): number[] => Array(places.length / 3).fill(0);
  const [normals, sails] = [new Float32Array(places.length), zeros()];
  for (let k = 0; k < corners.length; k += 3) {
    const cross = crossIn(positions, corners[k], corners[k + 1], corners[k + 2]);
    for (let corner = k; corner < k + 3; corner++) {
      sails[triangles[corner]] += Math.hypot(...cross) / 6;
      for (let axis = 0; axis < 3; axis++) normals[3 * triangles[corner] + axis] += cross[axis];
    }
  }
  const constraints = { links: none(), hinges: none(), cells: none(), shortcuts: none() };
  return { figure, places, normals, measures: zeros(), sails, spans: zeros(), ...constraints };
}

/** For an edge of the surface. No point of a triangle is further from every corner than 0.58 of its longest side. */
export function noteSpan({ spans }: Design, a: number, b: number, length: number): void {
  spans[a] = Math.max(spans[a], 0.58 * length);
  spans[b] = Math.max(spans[b], 0.58 * length);
}
