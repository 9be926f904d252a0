import { tetrahedralize, volumeIn } from './delaunay.ts';
import { beginDesign, type Design, noteSpan } from './design.ts';
import { crossIn, distanceIn, type Figure, findEdges, nextCorner, placePoints } from './figure.ts';

export const MOST_SOLID_VERTICES = 20_000;
/** The lattice of points within has no more cells than this along its longest side. */
const FINEST_LATTICE = 20;

/** Says whether a point is within a closed surface, by how often that lies beyond it along x. */
function createProbe(places: number[], triangles: Uint32Array, low: number[], size: number) {
  const cuts = Math.ceil(Math.sqrt(triangles.length / 12));
  const cellOf = (value: number, axis: number): number => Math.floor(((value - low[axis]) / size) * cuts);
  const cells = new Map<number, number[][]>();
  for (let k = 0; k < triangles.length; k += 3) {
    const points = [...triangles.subarray(k, k + 3)];
    const [rows, columns] = [1, 2].map((axis) => points.map((point) => cellOf(places[3 * point + axis], axis)));
    for (let row = Math.min(...rows); row <= Math.max(...rows); row++) {
      for (let column = Math.min(...columns); column <= Math.max(...columns); column++) {
        const key = row * (cuts + 2) + column;
        if (!cells.get(key)?.push(points)) cells.set(key, [points]);
      }
    }
  }
  return ([x, givenY, givenZ]: number[]): boolean => {
    // Off the edges of any regular mesh.
    const [y, z] = [givenY + size * 1.37e-7, givenZ + size * 2.71e-7];
    const areaTo = (a: number, b: number): number =>
      (places[3 * a + 1] - y) * (places[3 * b + 2] - z) - (places[3 * a + 2] - z) * (places[3 * b + 1] - y);
    const crossings = cells.get(cellOf(y, 1) * (cuts + 2) + cellOf(z, 2))?.filter(([a, b, c]) => {
      const [u, v, w] = [areaTo(b, c), areaTo(c, a), areaTo(a, b)];
      return u * v > 0 && v * w > 0 && (u * places[3 * a] + v * places[3 * b] + w * places[3 * c]) / (u + v + w) > x;
    });
    return (crossings?.length ?? 0) % 2 === 1;
  };
}

/** Adds the points of a lattice that lie well within the surface. */
function fill(
  places: number[],
  low: number[],
  sizes: number[],
  spacing: number,
  isInside: (point: number[]) => boolean,
) {
  const cuts = sizes.map((size) => Math.max(Math.round(size / spacing), 2));
  for (let k = 0; k < cuts[0] * cuts[1] * cuts[2]; k++) {
    const cell = [k, k / cuts[0], k / cuts[0] / cuts[1]].map((value, axis) => Math.floor(value) % cuts[axis]);
    const shifted = (along: number, by: number): number[] =>
      cell.map((place, axis) => low[axis] + ((place + (axis === along ? by : 0)) * sizes[axis]) / cuts[axis]);
    const isDeep = [0, 1, 2].every((axis) => isInside(shifted(axis, -0.6)) && isInside(shifted(axis, 0.6)));
    if (isDeep && isInside(shifted(0, 0))) places.push(...shifted(0, 0));
  }
}

/** A soft body: tetrahedra between its surface and points within, whose edges are springs. */
export function designSolid(what: string, figure: Figure): Design {
  const { triangles, corners, count } = figure;
  const edges = findEdges(figure);
  const [open] = edges.find((sides) => sides.length % 2 === 1) ?? [];
  if (open !== undefined) {
    const edge = `vertex ${corners[open]} to vertex ${corners[nextCorner(open)]}`;
    throw new Error(`${what} is open at the edge from ${edge}. Give a closed surface.`);
  }
  const places = placePoints(figure);
  const boundOf = (pick: typeof Math.min): number[] =>
    [0, 1, 2].map((axis) =>
      triangles.reduce((bound, point) => pick(bound, places[3 * point + axis]), places[3 * triangles[0] + axis]),
    );
  const low = boundOf(Math.min);
  const sizes = boundOf(Math.max).map((high, axis) => high - low[axis]);
  const size = Math.max(...sizes);
  const isInside = createProbe(places, triangles, low, size);
  const area = beginDesign(figure, places).sails.reduce((sum, sail) => sum + sail);
  fill(places, low, sizes, Math.max(Math.sqrt((6 * area) / triangles.length), size / FINEST_LATTICE), isInside);

  const design = beginDesign(figure, places);
  const { links, cells, measures, sails } = design;
  /** By edge: the volume that it stiffens. */
  const volumes = new Map<number, number>();
  const stiffen = (a: number, b: number, volume: number): void => {
    const key = Math.min(a, b) * measures.length + Math.max(a, b);
    volumes.set(key, (volumes.get(key) ?? 0) + volume);
  };
  for (const points of tetrahedralize(places, low, size)) {
    const volume = volumeIn(places, points);
    const pairs = points.flatMap((a, k) => points.slice(k + 1).map((b) => [a, b]));
    const longest = Math.max(...pairs.map(([a, b]) => distanceIn(places, a, b)));
    const middle = [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + places[3 * point + axis] / 4, 0));
    // One that is all but flat would only keep its corners in a plane.
    if (volume < 1e-3 * longest ** 3 || !isInside(middle)) continue;
    cells.points.push(...points);
    cells.numbers.push(volume);
    for (const point of points) measures[point] += volume / 4;
    for (const [a, b] of pairs) stiffen(a, b, volume);
  }
  if (cells.numbers.length === 0) throw new Error(`${what} holds no volume. Give a surface with an inside.`);

  // A part that is too thin for a tetrahedron still hangs together by its skin.
  for (const [corner] of edges) {
    const [a, b] = [triangles[corner], triangles[nextCorner(corner)]];
    const skin = Math.hypot(...crossIn(places, a, b, triangles[nextCorner(nextCorner(corner))])) ** 1.5 / 100;
    stiffen(a, b, skin);
    noteSpan(design, a, b, distanceIn(places, a, b));
    for (const point of [a, b]) measures[point] = Math.max(measures[point], skin);
  }
  // The wind meets only one side.
  for (let point = 0; point < count; point++) sails[point] /= 2;
  for (const [key, volume] of volumes) {
    const [a, b] = [Math.floor(key / measures.length), key % measures.length];
    const length = distanceIn(places, a, b);
    links.points.push(a, b);
    // Springs that point every way give a shear modulus of Σ k L² / 15 V, and it has to be a third of Young's.
    links.numbers.push(length, (length * length) / ((5 / 6) * volume));
  }
  return design;
}
