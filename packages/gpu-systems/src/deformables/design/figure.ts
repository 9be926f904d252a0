import { show } from '@tessera-ecs/core/internal';
import { checkArray, LARGEST_COORDINATE } from '../../colliders/geometry.ts';
import type { TriangleMesh } from '../../colliders/mesh.ts';

/** With its constraints, a sheet of so many fills most of a default binding. */
export const MOST_VERTICES = 300_000;

/** The shape that a game gave, and which point of the simulation each of its vertices is. */
export interface Figure {
  /** Of points. A soft body has more within, after these. */
  count: number;
  positions: Float32Array;
  indices: Uint32Array;
  pointOfVertex: Uint32Array;
  /** The first vertex of each point. */
  vertexOfPoint: Uint32Array;
  /** Those that have an area, by their points and by their vertices. */
  triangles: Uint32Array;
  corners: Uint32Array;
}

export const distanceIn = (positions: ArrayLike<number>, a: number, b: number): number =>
  Math.sqrt(
    (positions[3 * a] - positions[3 * b]) ** 2 +
      (positions[3 * a + 1] - positions[3 * b + 1]) ** 2 +
      (positions[3 * a + 2] - positions[3 * b + 2]) ** 2,
  );

/** Along the triangle's normal, and twice as long as its area. */
export function crossIn(positions: ArrayLike<number>, a: number, b: number, c: number): number[] {
  const [x, y, z] = [positions[3 * a], positions[3 * a + 1], positions[3 * a + 2]];
  const [ux, uy, uz] = [positions[3 * b] - x, positions[3 * b + 1] - y, positions[3 * b + 2] - z];
  const [vx, vy, vz] = [positions[3 * c] - x, positions[3 * c + 1] - y, positions[3 * c + 2] - z];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

function checkTriples(what: string, value: unknown, most: number, things: string): ArrayLike<number> {
  const values = checkArray(what, value);
  if (values.length % 3 !== 0) throw new Error(`${what} has ${values.length} numbers. Give a multiple of three.`);
  if (values.length <= 3 * most) return values;
  throw new Error(`${what} has ${values.length / 3} ${things}, and the limit is ${most}. Simulate a coarser one.`);
}

export function checkPositions(what: string, value: unknown, most = MOST_VERTICES): Float32Array {
  const values = checkTriples(what, value, most, 'vertices');
  for (let k = 0; k < values.length; k++) {
    if (typeof values[k] === 'number' && Math.abs(values[k]) <= LARGEST_COORDINATE) continue;
    throw new Error(`${what}[${k}], of vertex ${Math.floor(k / 3)}, is ${show(values[k])}. Give a finite number.`);
  }
  return new Float32Array(values);
}

/** `whose` says what the k-th number belongs to. */
export function checkVertices(what: string, value: unknown, count: number, whose = (_: number) => ''): Uint32Array {
  const values = checkArray(what, value);
  for (let k = 0; k < values.length; k++) {
    if (Number.isInteger(values[k]) && values[k] >= 0 && values[k] < count) continue;
    throw new Error(`${what}[${k}]${whose(k)} is ${show(values[k])}. Give a vertex from 0 to ${count - 1}.`);
  }
  return new Uint32Array(values);
}

export function checkMesh(what: string, mesh: TriangleMesh, most = MOST_VERTICES) {
  if (Object(mesh) !== mesh) throw new Error(`${what} is ${show(mesh)}. Give { positions, indices }.`);
  const positions = checkPositions(`${what}.positions`, mesh.positions, most);
  const corners = checkTriples(`${what}.indices`, mesh.indices, 2 * most, 'triangles');
  const whose = (k: number): string => `, of triangle ${Math.floor(k / 3)},`;
  return { positions, indices: checkVertices(`${what}.indices`, corners, positions.length / 3, whose) };
}

/** For each vertex, an earlier one at the same place, or itself. Exporters repeat a position to within a rounding. */
function findDoubles(positions: Float32Array): Uint32Array {
  const grain = (positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1) * 2 ** -18;
  const firsts = new Map<string, number>();
  const at = (k: number): number => Math.round(positions[k] / grain + 0.1);
  return new Uint32Array(positions.length / 3).map((_, vertex) => {
    const key = `${at(3 * vertex)} ${at(3 * vertex + 1)} ${at(3 * vertex + 2)}`;
    if (!firsts.has(key)) firsts.set(key, vertex);
    return firsts.get(key) as number;
  });
}

/** Vertices that lie at one place are one point, and so are the two of each pair in `seams`. */
export function weld(
  what: string,
  positions: Float32Array,
  indices: Uint32Array,
  seams: ArrayLike<number> = [],
): Figure {
  const earlier = findDoubles(positions);
  const firstOf = (vertex: number): number => {
    let at = vertex;
    while (earlier[at] !== at) at = earlier[at] = earlier[earlier[at]];
    return at;
  };
  for (let k = 0; k < seams.length; k += 2) {
    const [a, b] = [firstOf(seams[k]), firstOf(seams[k + 1])];
    earlier[Math.max(a, b)] = Math.min(a, b);
  }
  const [pointOfVertex, firsts] = [new Uint32Array(earlier.length), [] as number[]];
  for (let vertex = 0; vertex < earlier.length; vertex++) {
    pointOfVertex[vertex] = firstOf(vertex) === vertex ? firsts.push(vertex) - 1 : pointOfVertex[firstOf(vertex)];
  }

  const kept: number[] = [];
  for (let k = 0; k < indices.length; k += 3) {
    const [a, b, c] = [indices[k], indices[k + 1], indices[k + 2]];
    const [p, q, r] = [pointOfVertex[a], pointOfVertex[b], pointOfVertex[c]];
    const longest = Math.max(distanceIn(positions, a, b), distanceIn(positions, b, c), distanceIn(positions, c, a));
    const hasArea = Math.hypot(...crossIn(positions, a, b, c)) > 1e-5 * longest * longest;
    if (hasArea && p !== q && q !== r && r !== p) kept.push(a, b, c);
  }
  if (kept.length === 0) throw new Error(`${what} has no triangle with an area. Give at least one.`);
  const corners = new Uint32Array(kept);
  const triangles = corners.map((vertex) => pointOfVertex[vertex]);
  return {
    count: firsts.length,
    positions,
    indices,
    pointOfVertex,
    vertexOfPoint: new Uint32Array(firsts),
    triangles,
    corners,
  };
}

/** Where each point starts: amid its vertices. */
export function placePoints({ count, positions, pointOfVertex }: Figure): number[] {
  const [places, shares] = [Array(3 * count).fill(0), new Uint32Array(count)];
  for (const [vertex, point] of pointOfVertex.entries()) {
    shares[point]++;
    for (let axis = 0; axis < 3; axis++) {
      places[3 * point + axis] += (positions[3 * vertex + axis] - places[3 * point + axis]) / shares[point];
    }
  }
  return places;
}

/** The corner that follows another round its triangle. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

export const listsFor = (count: number): number[][] => Array.from({ length: count }, () => []);

/** For each edge, the corners at which its triangles' sides begin. */
export function findEdges({ count, triangles }: Figure): number[][] {
  const edges: number[][] = [];
  /** For each point: the higher points that it is joined to, and those edges. */
  const [ends, places] = [listsFor(count), listsFor(count)];
  for (let corner = 0; corner < triangles.length; corner++) {
    const [a, b] = [triangles[corner], triangles[nextCorner(corner)]];
    const [low, high] = a < b ? [a, b] : [b, a];
    const known = ends[low].indexOf(high);
    if (known >= 0) {
      edges[places[low][known]].push(corner);
    } else {
      ends[low].push(high);
      places[low].push(edges.push([corner]) - 1);
    }
  }
  return edges;
}
