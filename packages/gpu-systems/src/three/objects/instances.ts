import type { BatchedMesh, InstancedMesh, Matrix4, Object3D } from 'three/webgpu';
import { worldMatrixOf } from './world-matrix.ts';

export type Instancer = InstancedMesh | BatchedMesh;

export const isInstancer = (object: Object3D): object is Instancer =>
  'isInstancedMesh' in object || 'isBatchedMesh' in object;

export function hasInstance(mesh: Instancer, instance: number): boolean {
  if ('isInstancedMesh' in mesh) return instance < Math.min(mesh.count, mesh.instanceMatrix.count);
  // A batch tells of a deleted instance only by throwing.
  try {
    mesh.getGeometryIdAt(instance);
    return true;
  } catch {
    return false;
  }
}

export function instancesOf(mesh: Instancer): number[] {
  const count = 'isInstancedMesh' in mesh ? Math.min(mesh.count, mesh.instanceMatrix.count) : mesh.instanceCount;
  const instances: number[] = [];
  for (let instance = 0; instances.length < count; instance++)
    if (hasInstance(mesh, instance)) instances.push(instance);
  return instances;
}

export function instanceMatrixOf(mesh: Instancer, instance: number, target: Matrix4): Matrix4 {
  mesh.getMatrixAt(instance, target);
  return target.premultiply(worldMatrixOf(mesh));
}
