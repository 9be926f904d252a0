import { type BufferGeometry, Vector3 } from 'three/webgpu';

/** One joint's share in a vertex. */
export interface Pull {
  /** A place in `Vertices.joints`. */
  joint: number;
  weight: number;
}

export interface Vertex {
  position: Vector3;
  /** Their weights add up to 1. */
  pulls: Pull[];
  /** In the geometry. */
  index: number;
}

/** The vertices of one geometry that belong to a part. */
export interface Vertices {
  geometry: BufferGeometry;
  all: Vertex[];
  /** The places in the skeleton of the bones that move them, or `MESH`. */
  joints: number[];
}

/** Which of a geometry's vertices are wanted. */
export interface Selection {
  /** Of the indices, or of the vertices where there are none. Default: all. */
  range?: { start: number; count: number };
  /** For a skin: the places of the part's bones in the skeleton, or `'all'`. */
  joints?: number[] | 'all';
}

/** The joint that moves an unskinned vertex. In a skin it stands for the mesh's origin, which takes any weight left. */
export const MESH = -1;

/** A vertex has four bones at most, so the strongest has this much. Faint weights far away do not swell the sphere. */
export const LEAST_SHARE = 0.25;

function indicesOf({ index, attributes }: BufferGeometry, range: Selection['range']): Set<number> {
  const { start, count } = range ?? { start: 0, count: (index ?? attributes.position).count };
  const indices = new Set<number>();
  for (let at = start; at < start + count; at++) indices.add(index ? index.getX(at) : at);
  return indices;
}

function weightsOf({ attributes: { skinIndex, skinWeight } }: BufferGeometry, index: number): Pull[] {
  return [0, 1, 2, 3]
    .map((k) => ({ joint: skinIndex.getComponent(index, k), weight: skinWeight.getComponent(index, k) }))
    .filter(({ weight }) => weight !== 0);
}

const totalOf = (pulls: Pull[]): number => pulls.reduce((sum, { weight }) => sum + weight, 0);

export function selectVertices(geometry: BufferGeometry, { range, joints }: Selection): Vertices {
  const own = Array.isArray(joints) && new Set(joints);
  const places = new Map<number, number>();
  const all: Vertex[] = [];
  for (const index of indicesOf(geometry, range)) {
    const pulls = joints ? weightsOf(geometry, index) : [];
    const total = totalOf(pulls);
    if (own && !(total > 0 && totalOf(pulls.filter(({ joint }) => own.has(joint))) >= LEAST_SHARE * total)) continue;
    if (total !== 1) pulls.push({ joint: MESH, weight: 1 - total });
    for (const pull of pulls) {
      if (!places.has(pull.joint)) places.set(pull.joint, places.size);
      pull.joint = places.get(pull.joint) as number;
    }
    all.push({ position: new Vector3().fromBufferAttribute(geometry.attributes.position, index), pulls, index });
  }
  return { geometry, all, joints: [...places.keys()] };
}

/** How far a morph target at full influence moves a vertex. */
export function shiftOf(
  geometry: BufferGeometry,
  morph: number,
  { position, index }: Vertex,
  target: Vector3,
): Vector3 {
  const attribute = geometry.morphAttributes.position?.[morph];
  if (!attribute) return target.set(0, 0, 0);
  target.fromBufferAttribute(attribute, index);
  return geometry.morphTargetsRelative ? target : target.sub(position);
}
