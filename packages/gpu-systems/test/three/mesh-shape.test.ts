import { meshShape } from 'tessera-ecs/three';
import {
  BatchedMesh,
  Bone,
  BufferAttribute,
  Group,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
} from 'three/webgpu';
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

test('it leaves no part of the scene behind, where the game updates its matrices itself', () => {
  const parts = [0, 1, 2].map(() => new Mesh(new PlaneGeometry(1, 1)));
  const car = new Group().add(...parts);
  const scene = new Group().add(car);
  scene.traverse((object) => Object.assign(object, { matrixAutoUpdate: false }));
  scene.updateMatrixWorld();
  car.position.x = 5;
  car.updateMatrix();
  meshShape(parts[0]);
  scene.updateMatrixWorld();
  expect(parts.map(({ matrixWorld }) => matrixWorld.elements[12])).toEqual([5, 5, 5]);
});

test('a skin is as its bones have posed it, before any frame is drawn', () => {
  const geometry = new PlaneGeometry(1, 1)
    .setAttribute('skinIndex', new BufferAttribute(new Uint16Array(16), 4))
    .setAttribute('skinWeight', new BufferAttribute(new Float32Array(16).fill(0.25), 4));
  const [skin, bone] = [new SkinnedMesh(geometry), new Bone()];
  const figure = new Group().add(skin, bone);
  skin.bind(new Skeleton([bone]));
  bone.position.z = 3;
  figure.position.z = 10;
  expectClose(
    trianglesOf(meshShape(figure).mesh).map(({ a }) => a.z),
    [3, 3],
  );
});
