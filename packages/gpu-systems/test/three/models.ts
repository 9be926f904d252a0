import { readPose } from '@tessera-ecs/core/internal';
import { addEntity, createWorld } from 'bitecs';
import { getComponents, poseSystem, setDelta } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import {
  Bone,
  BufferAttribute,
  Group,
  Scene,
  Skeleton,
  SkinnedMesh,
  Sphere,
  SphereGeometry,
  Vector3,
  Vector4,
} from 'three/webgpu';

const FOX = new URL('../../../../../shared/inputs/Fox.glb', import.meta.url);
export const NO_FOX = '../shared/inputs/Fox.glb is absent';

export async function loadFox() {
  // A browser has no files.
  if ('document' in globalThis) return undefined;
  const { existsSync, readFileSync } = await import('node:fs');
  if (!existsSync(FOX)) return undefined;
  const loader = new GLTFLoader().register(() => ({ name: 'no pictures', loadTexture: async () => null }));
  return loader.parseAsync(Uint8Array.from(readFileSync(FOX)).buffer, '');
}

export const named = (object, name: string) => Object.assign(object, { name });

/** An egg, off its bones' axis, whose top follows Head, whose front follows Jaw, and whose bottom follows Neck. */
export function createBust({ detail = 24, bindAt = [0, 0, 0] } = {}) {
  const geometry = new SphereGeometry(1, detail, detail).scale(0.8, 1.2, 1).translate(0.7, 3, 0.4);
  const { position } = geometry.attributes;
  const [joints, weights, snout] = [[], [], []];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const { y, z } = new Vector3().fromBufferAttribute(position, vertex);
    const head = Math.min(Math.max((y - 1.9) / 0.8, 0), 1);
    const jaw = y < 3 && z > 0.9 ? 0.6 : 0;
    joints.push(0, 1, 2, 0);
    weights.push(1 - head, head * (1 - jaw), head * jaw, 0);
    snout.push(0, 0, Math.abs(y - 3.4) < 0.2 && z > 1.2 ? 2 : 0);
  }
  geometry.setAttribute('skinIndex', new BufferAttribute(Uint16Array.from(joints), 4));
  geometry.setAttribute('skinWeight', new BufferAttribute(Float32Array.from(weights), 4));
  geometry.morphAttributes.position = [new BufferAttribute(Float32Array.from(snout), 3)];
  geometry.morphTargetsRelative = true;

  const [neck, head, jaw] = ['Neck', 'Head', 'Jaw'].map((name) => named(new Bone(), name).translateY(1));
  const mesh = new SkinnedMesh(geometry);
  const root = new Group().add(mesh, neck.add(head.add(jaw)));
  const scene = new Scene().add(root);
  root.position.fromArray(bindAt);
  scene.updateMatrixWorld();
  mesh.bind(new Skeleton([neck, head, jaw]));
  return { scene, root, mesh, neck, head, jaw };
}

/** By three's own arithmetic. Update the scene first. */
export function drawnVertices(mesh, indices = [...Array(mesh.geometry.attributes.position.count).keys()]): Vector3[] {
  return indices.map((index) => {
    const vertex = mesh.getVertexPosition(index, new Vector3());
    if (mesh.isSkinnedMesh) {
      // Unlike `getVertexPosition`, three's shader carries the sum of the weights in w.
      const total = new Vector4().fromBufferAttribute(mesh.geometry.attributes.skinWeight, index).manhattanLength();
      vertex.addScaledVector(new Vector3().setFromMatrixPosition(mesh.bindMatrixInverse), total - 1);
    }
    return vertex.applyMatrix4(mesh.matrixWorld);
  });
}

/** Those that follow these bones by a quarter or more. */
export function verticesOn({ geometry, skeleton }, bones: RegExp): number[] {
  const { skinIndex, skinWeight } = geometry.attributes;
  const share = (vertex: number, k: number): number =>
    bones.test(skeleton.bones[skinIndex.getComponent(vertex, k)].name) ? skinWeight.getComponent(vertex, k) : 0;
  return [...Array(skinIndex.count).keys()].filter(
    (v) => share(v, 0) + share(v, 1) + share(v, 2) + share(v, 3) >= 0.2501,
  );
}

/** No sphere around the points is smaller: it is the spread of some of them, each counted as often as it was farthest. */
export function leastRadius(points: Vector3[]): number {
  const centre = points[0].clone();
  const taken = [points[0]];
  while (taken.length < 60) {
    taken.push(points.reduce((a, b) => (b.distanceToSquared(centre) > a.distanceToSquared(centre) ? b : a)));
    centre.lerp(taken.at(-1), 1 / taken.length);
  }
  return Math.sqrt(taken.reduce((sum, point) => sum + point.distanceToSquared(centre), 0) / taken.length);
}

export function bind(object) {
  const world = createWorld();
  setDelta(world, 1);
  const owner = bindObject(world, addEntity(world), object);
  const placeOf = (socket: number): Vector3 => new Vector3(...readPose(poseSystem(world), socket).position);
  const sphereOf = (socket: number): Sphere => new Sphere(placeOf(socket), getComponents(world).Mosaic.radius[socket]);
  return { world, owner, placeOf, sphereOf };
}
