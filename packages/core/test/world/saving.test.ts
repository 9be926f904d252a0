import { addComponent, addEntity, createWorld, getComponent, query, setComponent } from 'bitecs';
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization';
import {
  addGrid,
  addMosaic,
  addMotion,
  addSocket,
  getComponents,
  onError,
  poseSystem,
  setDelta,
  setPose,
} from 'tessera-ecs/core';
import { expect, test } from 'vitest';

const buffer = () => new ArrayBuffer(1 << 16);
const all = (world) => Object.values(getComponents(world));

function load(saved) {
  const world = createWorld();
  const errors = [];
  onError(world, ({ message }) => errors.push(message));
  setDelta(world, 1);
  // So that the ids differ.
  addEntity(world);
  const ids = createSnapshotDeserializer(world, all(world))(createSnapshotSerializer(saved, all(saved), buffer())());
  return { world, ids, errors };
}

test("bitecs's snapshots take every component, and a pose and its motion go on in the loaded world", () => {
  const saved = createWorld();
  const buoy = addMotion(saved, addEntity(saved), { velocity: [1, 0, 0] });
  setPose(saved, buoy, { position: [0.1, 2, 3], rotation: [0, 1, 0, 0] });
  const { world, ids, errors } = load(saved);
  poseSystem(world);
  const pose = getComponent(world, ids.get(buoy), getComponents(world).Pose);
  expect([pose.position, pose.rotation, errors]).toEqual([[1.1, 2, 3], [0, 1, 0, 0], []]);
});

test('a component that was loaded or added without its options is reported once, unless the game gives them', () => {
  const saved = createWorld();
  const owner = addGrid(saved, addEntity(saved), { cellSize: 1 });
  const face = addMosaic(saved, addSocket(saved, owner, getComponents(saved).Pose), { radius: 1, block: 8 });
  const { world, ids, errors } = load(saved);
  const { Socket, Emitter } = getComponents(world);
  addGrid(world, ids.get(owner), { cellSize: 1 });
  poseSystem(poseSystem(world));
  addComponent(world, ids.get(owner), Emitter);
  poseSystem(world);
  expect([Socket.owner[ids.get(face)], query(world, [Socket]).length]).toEqual([ids.get(owner), 1]);
  expect(errors).toEqual(
    ['Socket', 'Mosaic', 'Emitter'].map((name) =>
      expect.stringMatching(`has the ${name} component without.*Call add${name}`),
    ),
  );
});

test('the changes of a pose travel as a diff, and so does one of its fields alone', () => {
  const [from, to] = [createWorld(), createWorld()];
  for (const world of [from, to]) setPose(world, addEntity(world), {});
  const [A, B] = [from, to].map((world) => getComponents(world).Pose);
  const send = createSoASerializer([A], { diff: true, buffer: buffer() });
  send([1]);
  A.position.y[1] = 4;
  createSoADeserializer([B], { diff: true })(send([1]));
  A.rotation.x[1] = 5;
  createSoADeserializer([B.rotation])(createSoASerializer([A.rotation], { buffer: buffer() })([1]));
  expect([B.position.y[1], B.rotation.x[1]]).toEqual([4, 5]);
});

test('setComponent takes arrays or objects, and a spread Pose is still a source for a socket', () => {
  const world = createWorld();
  const { Pose } = getComponents(world);
  const eid = addEntity(world);
  setComponent(world, eid, Pose, { position: { x: 1, y: 2, z: 3 }, rotation: [0, 0, 0, 1] });
  const socket = addSocket(world, eid, { ...Pose, offset: [1, 0, 0] });
  expect(getComponent(world, socket, Pose).position).toEqual([2, 2, 3]);
});
