import { meshShape } from 'tessera-ecs/three';
import { BatchedMesh, Group, InstancedMesh, Line, Matrix4, Mesh, PlaneGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { trianglesOf } from '../colliders/support.ts';
import { expectClose } from '../ready-made/support.ts';

test("it gathers meshes, instances and batches about the object's origin, with its scale and without its pose", () => {
  const square = new PlaneGeometry(1, 1);
  const at = (z) => new Matrix4().makeTranslation(0, 0, z);
  const mirrored = new Mesh(square.toNonIndexed()).translateZ(1);
  mirrored.scale.x = -3;
  const instances = new InstancedMesh(square, undefined, 2).translateZ(1);
  for (const k of [0, 1]) instances.setMatrixAt(k, at(k + 1));
  const batch = new BatchedMesh(3, 99, 99);
  const shapes = [new PlaneGeometry(9, 9), square].map((geometry) => batch.addGeometry(geometry));
  for (const k of [0, 1]) batch.setMatrixAt(batch.addInstance(shapes[k]), at(4));
  batch.deleteInstance(0);
  const level = new Group().add(mirrored, instances, batch, new Line(square)).translateX(50).rotateY(1);
  level.scale.setScalar(2);

  const triangles = trianglesOf(meshShape(level).mesh);
  expectClose(
    triangles.map((triangle) => [triangle.a.z, triangle.getArea()]),
    [[2, 6], [2, 6], ...[4, 4, 6, 6, 8, 8].map((z) => [z, 2])],
  );
  expect(() => meshShape(new Group())).toThrow('has no triangles');
  expect(() => meshShape({ scene: level })).toThrow('Give one such as gltf.scene');
});
