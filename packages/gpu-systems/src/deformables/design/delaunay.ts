// Bowyer and Watson's way: each new point takes the place of the tetrahedra whose spheres hold it.

import { crossIn } from './figure.ts';

interface Tetrahedron {
  /** In an order that gives a positive volume. */
  points: number[];
  /** Each lies across from the point in the same place. */
  neighbors: (Tetrahedron | undefined)[];
  isGone?: boolean;
}

export function volumeIn(places: ArrayLike<number>, [a, b, c, d]: number[]): number {
  const [x, y, z] = crossIn(places, a, b, c);
  const along = (axis: number): number => places[3 * d + axis] - places[3 * a + axis];
  return (x * along(0) + y * along(1) + z * along(2)) / 6;
}

function withPoint(points: number[], place: number, point: number): number[] {
  const others = [...points];
  others[place] = point;
  return others;
}

/** A point's power to a sphere is the mean of its squared distances to the corners, by its barycentric shares. */
function isInSphere(places: number[], { points }: Tetrahedron, point: number): boolean {
  const squared = (corner: number): number =>
    [0, 1, 2].reduce((sum, axis) => sum + (places[3 * corner + axis] - places[3 * point + axis]) ** 2, 0);
  return (
    points.reduce((sum, corner, k) => sum + squared(corner) * volumeIn(places, withPoint(points, k, point)), 0) > 0
  );
}

function walkTo(places: number[], from: Tetrahedron, point: number, mostSteps: number): Tetrahedron {
  let here = from;
  for (let step = 0; step < mostSteps; step++) {
    const { points, neighbors } = here;
    const behind = [0, 1, 2, 3]
      .map((k) => (k + step) % 4)
      .find((k) => volumeIn(places, withPoint(points, k, point)) < 0);
    if (behind === undefined) break;
    here = neighbors[behind] ?? here;
  }
  return here;
}

/** Gives the tetrahedra that it has made. */
function insert(places: number[], holder: Tetrahedron, point: number): Tetrahedron[] {
  const cavity = [Object.assign(holder, { isGone: true }) as Tetrahedron];
  for (const { points, neighbors } of cavity) {
    for (const [k, next] of neighbors.entries()) {
      if (!next || next.isGone) continue;
      // Whatever rounding says of the spheres, the point has to see every wall of the cavity.
      const isHidden = volumeIn(places, withPoint(points, k, point)) <= 0;
      if (isHidden || isInSphere(places, next, point)) cavity.push(Object.assign(next, { isGone: true }));
    }
  }

  const made: Tetrahedron[] = [];
  const openSides = new Map<number, [Tetrahedron, number]>();
  for (const old of cavity) {
    for (const [k, outer] of old.neighbors.entries()) {
      if (outer?.isGone) continue;
      const fresh: Tetrahedron = { points: withPoint(old.points, k, point), neighbors: Array(4).fill(undefined) };
      made.push(fresh);
      fresh.neighbors[k] = outer;
      if (outer) outer.neighbors[outer.neighbors.indexOf(old)] = fresh;
      for (let side = 0; side < 4; side++) {
        if (side === k) continue;
        const [a, b] = old.points.filter((_, place) => place !== k && place !== side);
        const key = Math.min(a, b) * places.length + Math.max(a, b);
        const [other, itsSide] = openSides.get(key) ?? [];
        if (other) [fresh.neighbors[side], other.neighbors[itsSide as number]] = [other, fresh];
        else openSides.set(key, [fresh, side]);
      }
    }
  }
  return made;
}

/** The tetrahedra that fill the hull of some points, each as four of them. */
export function tetrahedralize(given: number[], low: number[], size: number): number[][] {
  const count = given.length / 3;
  // The corners of a lattice lie on one sphere, so each point is moved a little, and always in the same way.
  const places = given.map((value, k) => (value - low[k % 3]) / size + ((Math.sin(k + 1) * 43758) % 1) * 1e-6);
  places.push(-300, -300, -300, 900, -300, -300, -300, 900, -300, -300, -300, 900);
  const all: Tetrahedron[] = [
    { points: [count, count + 1, count + 2, count + 3], neighbors: Array(4).fill(undefined) },
  ];
  // Few and far apart at first, since rows of points in their own order make huge cavities.
  for (
    let stride = 2 ** Math.ceil(Math.log2(count)), first = 0;
    stride >= 2;
    stride /= first ? 2 : 1, first = stride / 2
  ) {
    for (let point = first; point < count; point += stride) {
      all.push(...insert(places, walkTo(places, all[all.length - 1], point, all.length), point));
    }
  }
  return all
    .filter(({ isGone, points }) => !isGone && points.every((point) => point < count))
    .map(({ points }) => points);
}
