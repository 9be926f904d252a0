import type { TriangleMesh } from 'tessera-ecs';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { type BufferGeometry, DoubleSide, MeshStandardNodeMaterial, type Node, type Vector3Tuple } from 'three/webgpu';

/** A piece of cloth at rest. `u` runs across it and `v` along it, both from 0 to 1, and they are its UVs too. */
export type Cut = (u: number, v: number) => Vector3Tuple;

/** One cut gives both the coarse mesh that is simulated and the fine one that is drawn. Vertices count along `u` first. */
export const weave = (cut: Cut, columns: number, rows: number): BufferGeometry =>
  new ParametricGeometry((u, v, place) => place.set(...cut(u, v)), columns, rows);

export const trianglesOf = ({ attributes, index }: BufferGeometry): TriangleMesh => ({
  positions: attributes.position.array,
  indices: index?.array ?? [],
});

export function verticesWhere(
  { attributes: { uv } }: BufferGeometry,
  test: (u: number, v: number) => boolean,
): number[] {
  return Array.from({ length: uv.count }, (_, vertex) => vertex).filter((k) => test(uv.getX(k), uv.getY(k)));
}

export const createFabric = (colorNode: Node<'vec3'> | Node<'color'>): MeshStandardNodeMaterial =>
  Object.assign(new MeshStandardNodeMaterial({ side: DoubleSide, roughness: 0.6 }), { colorNode });
