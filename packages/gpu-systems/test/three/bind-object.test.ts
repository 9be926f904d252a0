import { readPose } from '@tessera-ecs/core/internal';
import { addEntity, createWorld } from 'bitecs';
import { addSocket, poseSystem, setDelta } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import { Object3D } from 'three/webgpu';
import { expect, test } from 'vitest';

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const named = (name, userData = {}) => Object.assign(new Object3D(), { name, userData });

/** A root, an arm one up from it, and a hand two along the arm. */
function createRig() {
  const [root, arm, hand] = [named('Root'), named('Arm').translateY(1), named('mixamorigHand').translateX(2)];
  root.add(arm.add(hand));
  const world = createWorld();
  setDelta(world, 1);
  const eid = bindObject(world, addEntity(world), root);
  function follow(bone, offset) {
    const socket = addSocket(world, eid, { bone, offset });
    return () => readPose(poseSystem(world), socket);
  }
  return { world, eid, root, arm, hand, follow };
}

test('a socket has the pose that its bone has now, without waiting for a render', () => {
  const { root, arm, follow } = createRig();
  const pose = follow('mixamorigHand', [1, 0, 0]);
  root.position.z = 5;
  arm.rotation.z = Math.PI / 2;
  expect(pose()).toEqual({ position: near([0, 4, 5]), rotation: near([0, 0, Math.SQRT1_2, Math.SQRT1_2]) });
});

test('a part is found under its name in three, its name in the file, or as the root', () => {
  const { root, follow } = createRig();
  root.add(named('Arm_1', { name: 'Arm.' }).translateZ(7), named('Tail_1', { originalName: 'Tail' }).translateZ(8));
  const places = ['mixamorigHand', 'mixamorig:Hand', 'Arm.', 'Tail', 'Root'].map((name) => follow(name)().position);
  expect(places.map(String)).toEqual(['2,1,0', '2,1,0', '0,0,7', '0,0,8', '0,0,0']);
});

test.each([
  ['large', [100, 100, 100]],
  ['tiny', [1e-9, 1e-9, 1e-9]],
  ['uneven', [1, 2, 3]],
  ['mirrored', [-1, 1, 1]],
  ['flat', [1, 0, 1]],
  ['zero', [0, 0, 0]],
])('a %s scale moves the bone, and changes neither its rotation nor the offset', (_, [x, y, z]) => {
  const { root, follow } = createRig();
  root.rotateY(Math.PI / 2).scale.set(x, y, z);
  expect(follow('mixamorigHand', [0, 1, 1])()).toEqual({
    position: near([1, y + 1, -2 * x]),
    rotation: near([0, Math.SQRT1_2, 0, Math.SQRT1_2]),
  });
});

test('a sheared bone gives a true rotation that points along it', () => {
  const { root, arm, follow } = createRig();
  root.scale.set(1, 3, 4);
  arm.rotation.x = Math.PI / 4;
  expect(follow('Arm', [0, 5, 0])().position).toEqual(near([0, 6, 4]));
});

test('a bone that is taken off the object is missed, and one that takes its name is found', () => {
  const { root, arm, follow } = createRig();
  const pose = follow('mixamorigHand');
  new Object3D().add(arm);
  expect(pose().position[0]).toBeNaN();
  root.add(named('mixamorigHand').translateZ(9));
  expect(pose().position).toEqual([0, 0, 9]);
});

test('binding another object carries the sockets over', () => {
  const { world, eid, follow } = createRig();
  const pose = follow('Arm');
  bindObject(world, eid, named('Arm').translateX(4));
  expect(pose().position).toEqual([4, 0, 0]);
});

test('an unknown bone, a loader result and a dead entity each get the fix', () => {
  const { world, eid, root, follow } = createRig();
  expect(() => follow('hand')).toThrow(/no bone "hand"\. The nearest names are "mixamorigHand"/);
  expect(() => bindObject(world, eid, { scene: root })).toThrow(/needs an Object3D.*gltf\.scene/);
  expect(() => bindObject(world, 99, root)).toThrow(/bindObject: entity 99 is not in this world/);
});
