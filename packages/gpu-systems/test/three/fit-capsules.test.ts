import { readPose } from '@tessera-ecs/core/internal';
import { addEntity, entityExists, removeEntity } from 'bitecs';
import { getComponents, poseSystem } from 'tessera-ecs';
import { attachRenderer, bindCloth, fitCapsules } from 'tessera-ecs/three';
import {
  AnimationMixer,
  Bone,
  CapsuleGeometry,
  Float32BufferAttribute,
  Group,
  Line3,
  Quaternion,
  Scene,
  Skeleton,
  SkinnedMesh,
  Vector3,
  WebGPURenderer,
} from 'three/webgpu';
import { expect, test } from 'vitest';
import { device } from '../support/device.ts';
import { bind, drawnVertices, loadFox, NO_FOX, named } from './models.ts';

/** An arm along a slant, with bones whose own axes lie anyhow: two long parts, a small finger, and a wide sleeve. */
function createArm() {
  const bones = ['Upper', 'Lower', 'Finger'].map((name) => named(new Bone(), name));
  const root = new Group().add(bones[0].rotateX(1));
  const scene = new Scene().add(root);
  bones[0].attach(bones[1].translateY(1).rotateZ(2));
  bones[1].attach(bones[2].translateY(2));
  scene.updateMatrixWorld();
  const skeleton = new Skeleton(bones);
  function addPart(joint, radius, length, y) {
    const geometry = new CapsuleGeometry(radius, length, 4, 12).translate(0, y, 0).rotateZ(joint === 0 ? 0.3 : 0);
    const each = (values) =>
      new Float32BufferAttribute(Array(geometry.attributes.position.count).fill(values).flat(), 4);
    const mesh = new SkinnedMesh(
      geometry.setAttribute('skinIndex', each([joint, 0, 0, 0])).setAttribute('skinWeight', each([1, 0, 0, 0])),
    );
    root.add(mesh);
    mesh.bind(skeleton, mesh.matrixWorld);
    return mesh;
  }
  const meshes = [addPart(0, 0.2, 1, 0.5), addPart(1, 0.1, 1, 1.5), addPart(2, 0.02, 0.1, 2.13)];
  return { scene, root, bones, meshes, addPart };
}

function capsulesOf(world, eids) {
  const { size, radius: radii } = getComponents(poseSystem(world)).Collider;
  return eids.map((eid) => {
    const { position, rotation } = readPose(world, eid);
    const [radius, length] = [radii[eid], size.y[eid]];
    const half = new Vector3(0, length / 2, 0).applyQuaternion(new Quaternion(...rotation));
    return { radius, length, line: new Line3(new Vector3(...position).sub(half), half.add(new Vector3(...position))) };
  });
}

/** How far the vertex that is furthest out lies outside all capsules. */
function excessOf(capsules, meshes, vertices?): number {
  const beyond = (vertex) =>
    Math.min(
      ...capsules.map(
        ({ line, radius }) => line.closestPointToPoint(vertex, true, new Vector3()).distanceTo(vertex) - radius,
      ),
    );
  return Math.max(...meshes.flatMap((mesh) => drawnVertices(mesh, vertices).map(beyond)));
}

test.each([
  [2, 'attached'],
  [-2, 'attached'],
  [2, 'detached'],
])('capsules are found again in the skin and follow it, at an x scale of %d and %s', (scaleX, bindMode) => {
  const { scene, root, bones, meshes } = createArm();
  for (const mesh of meshes) mesh.bindMode = bindMode;
  // A detached skin is scaled once with its bones, and once more itself.
  const scale = bindMode === 'detached' ? 4 : 2;
  root.scale.set(scaleX, 2, 2);
  bones[1].rotateX(1);
  const { world, owner } = bind(root);
  const eids = fitCapsules(world, owner);
  const sizes = capsulesOf(world, eids).map(({ radius, length }) => [radius / scale, length / scale]);
  // The second reaches to the tip of the finger.
  expect(sizes).toEqual(
    [
      [0.2, 1],
      [0.1, 1.1],
    ].map((pair) => pair.map((value) => expect.closeTo(value, 2))),
  );

  root.position.x = 3;
  bones[0].rotateZ(1);
  bones[1].rotateY(1);
  const capsules = capsulesOf(world, eids);
  scene.updateMatrixWorld();
  expect(excessOf(capsules, meshes)).toBeLessThan(1e-3);
  removeEntity(world, owner);
  expect(eids.filter((eid) => entityExists(world, eid))).toEqual([]);
});

test('cloth is left out, and bones and meshes can be chosen', () => {
  const { root, addPart } = createArm();
  const sleeve = addPart(0, 0.5, 1, 0.5);
  const { world, owner } = bind(root);
  const renderer = new WebGPURenderer({ canvas: { width: 1, height: 1, style: {} } });
  renderer.backend.device = device;
  attachRenderer(world, renderer);
  const radiiOf = (options) =>
    capsulesOf(world, fitCapsules(world, owner, options)).map(({ radius }) => Number(radius.toFixed(2)));
  const cloth = bindCloth(world, owner, sleeve);
  expect([radiiOf(), radiiOf({ bones: ['Finger', 'Upper'] }), radiiOf({ meshes: [sleeve] })]).toEqual([
    [0.2, 0.1],
    [0.02, 0.2],
    [0.5],
  ]);
  removeEntity(world, cloth);
  expect(radiiOf()).toEqual([0.5, 0.1]);

  expect(() => radiiOf({ bones: ['Uper'] })).toThrow(/bones has "Uper".*nearest that do are "Upper"/);
  expect(() => radiiOf({ meshes: [root] })).toThrow(/meshes\[0\] is an object. Give a SkinnedMesh/);
  expect(() => fitCapsules(world, addEntity(world))).toThrow(/Call bindObject/);
  const bare = bind(named(new Group(), 'crate'));
  expect(() => fitCapsules(bare.world, bare.owner)).toThrow(/"crate", apart from cloth, has no skin/);
});

test('a fox is within its capsules, and as it runs so is every vertex that one bone moves alone', async ({ skip }) => {
  const fox = await loadFox();
  if (!fox) skip(NO_FOX);
  const { world, owner } = bind(fox.scene);
  const eids = fitCapsules(world, owner);
  const skin = fox.scene.getObjectByProperty('isSkinnedMesh', true);
  fox.scene.updateMatrixWorld();
  expect(excessOf(capsulesOf(world, eids), [skin])).toBeLessThan(0.01);
  const { skinWeight } = skin.geometry.attributes;
  const rigid = [...Array(skinWeight.count).keys()].filter((vertex) => skinWeight.getX(vertex) === 1);
  expect(rigid.length).toBeGreaterThan(500);
  const mixer = new AnimationMixer(fox.scene);
  mixer.clipAction(fox.animations.find(({ name }) => name === 'Run')).play();
  for (let frame = 0; frame < 8; frame++) {
    mixer.update(0.13);
    const capsules = capsulesOf(world, eids);
    fox.scene.updateMatrixWorld();
    expect(excessOf(capsules, [skin], rigid)).toBeLessThan(0.01);
  }
});
