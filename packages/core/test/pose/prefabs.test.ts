import { bindSkeleton, findEnd, mosaicsOf, socketsOf } from '@tessera-ecs/core/internal';
import {
  addComponent,
  addEntity,
  addPrefab,
  createWorld,
  deleteWorld,
  getAllEntities,
  hasComponent,
  IsA,
  query,
  removeEntity,
  resetWorld,
} from 'bitecs';
import { addMosaic, addSocket, disposeWorld, getComponents, onError, setMosaic, setPose } from 'tessera-ecs/core';
import { expect, test } from 'vitest';
import { readPose, step } from './support.ts';

function createScene() {
  const [world, errors] = [createWorld(), []];
  onError(world, ({ message }) => errors.push(message));
  const { Pose, Socket } = getComponents(world);
  const prefab = addPrefab(world);
  setPose(world, prefab, {});
  const socketAt = (owner, y) => addSocket(world, owner, { ...Pose, offset: [0, y, 0] });
  const socketsOn = (owner) =>
    [...query(world, [Socket])]
      .filter((eid) => Socket.owner[eid] === owner)
      .sort((a, b) => Socket.offset.y[a] - Socket.offset.y[b]);
  const heightsOn = (owner) => socketsOn(owner).map((eid) => Socket.offset.y[eid]);
  return { world, errors, prefab, socketAt, socketsOn, heightsOn };
}

const bind = (world, eid, position) =>
  bindSkeleton(world, eid, {
    readBone: (name) => (name === 'Head' ? { position, rotation: [0, 0, 0, 1] } : undefined),
    boneNames: () => ['Head'],
  });

test("an instance gets its prefab's sockets, with their sockets and components, and each goes with its owner", () => {
  const { world, errors, prefab, socketAt, socketsOn } = createScene();
  const Hat = {};
  addComponent(world, socketAt(socketAt(prefab, 1), 2), Hat);
  expect([...query(world, [getComponents(world).Socket])]).toEqual([]);

  const instance = addEntity(world, IsA(prefab));
  setPose(world, instance, { position: [5, 0, 0] });
  removeEntity(world, prefab);
  step(world);
  const [head] = socketsOn(instance);
  const [hat] = socketsOn(head);
  expect([readPose(world, hat).position, hasComponent(world, hat, Hat), errors]).toEqual([[5, 3, 0], true, []]);
  expect(getAllEntities(world).toSorted()).toEqual([instance, head, hat].toSorted());
  removeEntity(world, instance);
  expect(getAllEntities(world)).toEqual([]);
});

test('it gets those of every prefab once, beside its own, and from the nearest', () => {
  const { world, prefab, socketAt, heightsOn } = createScene();
  const { Socket } = getComponents(world);
  socketAt(prefab, 1);
  const [variant, other] = [addPrefab(world), addPrefab(world)];
  addComponent(world, variant, IsA(prefab));
  const [copy] = getAllEntities(world).filter((eid) => Socket.owner[eid] === variant);
  Socket.offset.y[copy] = 2;
  socketAt(prefab, 3);
  socketAt(other, 4);
  const instance = addEntity(world);
  socketAt(instance, 5);
  for (const each of [variant, other]) addComponent(world, instance, IsA(each));
  expect(heightsOn(instance)).toEqual([2, 3, 4, 5]);
  expect(heightsOn(addEntity(world, IsA(instance)))).toEqual([2, 3, 4, 5]);
});

test("a bound object is not inherited: an instance's socket is nowhere until it has its own", () => {
  const { world, prefab, socketsOn } = createScene();
  addSocket(world, prefab, { bone: 'Head' });
  bind(world, prefab, [9, 9, 9]);
  expect(() => addSocket(world, prefab, { bone: 'Haed' })).toThrow(/no bone "Haed"/);
  const instance = addEntity(world, IsA(prefab));
  const [head] = socketsOn(instance);
  step(world);
  expect(socketsOf(world).get(head).fault).toMatch(/Call bindObject/);
  bind(world, instance, [1, 2, 3]);
  step(world);
  expect(readPose(world, head).position).toEqual([1, 2, 3]);
});

test('an instance of a socket is another on the same owner', () => {
  const { world, socketAt, socketsOn } = createScene();
  const owner = addEntity(world);
  setPose(world, owner, { position: [5, 0, 0] });
  const twin = addEntity(world, IsA(socketAt(owner, 1)));
  setPose(world, owner, { position: [6, 0, 0] });
  step(world);
  expect([socketsOn(owner).length, readPose(world, twin).position]).toEqual([2, [6, 1, 0]]);
});

test('IsA between an entity and its own socket is reported, either way round', () => {
  const { world, errors, socketAt } = createScene();
  const [first, second] = [addEntity(world), addEntity(world)];
  addComponent(world, first, IsA(socketAt(first, 1)));
  addComponent(world, socketAt(second, 1), IsA(second));
  expect(errors).toEqual(Array(2).fill(expect.stringMatching(/one of its own sockets/)));
});

test("a prefab's mosaic is inert, and an instance's is its own", () => {
  const { world, prefab } = createScene();
  const { Mosaic } = getComponents(world);
  addMosaic(world, prefab, { radius: 1, block: 8 });
  Mosaic.radius[prefab] = 2;
  const [first, second] = [0, 1].map(() => addEntity(world, IsA(prefab)));
  setMosaic(world, second, { mask: 'pixel' });
  const found = [...mosaicsOf(world)].map(([eid, { settings }]) => [eid, Mosaic.radius[eid], settings.mask]);
  expect(found).toEqual([
    [first, 2, 'block'],
    [second, 2, 'pixel'],
  ]);
});

test("an instance's capsule ends on the instance where the prefab's ends on the prefab, and otherwise where that does", () => {
  const { world, prefab, socketAt, socketsOn } = createScene();
  const post = addEntity(world);
  setPose(world, post, {});
  const sockets = [1, 2, 3].map((y) => socketAt(prefab, y));
  const ends = [sockets[0], socketAt(sockets[2], 4), prefab, post];
  for (const [k, eid] of [prefab, ...sockets].entries()) addMosaic(world, eid, { radius: 1, block: 8, to: ends[k] });
  const variant = addPrefab(world);
  addComponent(world, variant, IsA(prefab));
  const instance = addEntity(world, IsA(variant));
  for (const eid of [variant, prefab]) removeEntity(world, eid);

  const copies = socketsOn(instance);
  const endsOf = (all) => all.map((eid) => findEnd(world, eid, mosaicsOf(world).get(eid)));
  const [tip] = socketsOn(copies[2]);
  expect(endsOf([instance, ...copies])).toEqual([copies[0], tip, instance, post]);
  for (const eid of [tip, post]) removeEntity(world, eid);
  addEntity(world);
  expect(endsOf(copies)).toEqual([undefined, instance, undefined]);
});

test('after resetWorld the old sockets take no new entity with them, and prefabs work again', () => {
  const { world, errors, prefab, socketAt, heightsOn } = createScene();
  addMosaic(world, socketAt(prefab, 1), { radius: 1, block: 8 });
  addEntity(world, IsA(prefab));
  resetWorld(world);
  const newcomers = Array.from({ length: 4 }, () => addEntity(world));
  step(world);
  expect([getAllEntities(world), mosaicsOf(world).size, errors]).toEqual([newcomers, 0, []]);
  const again = addPrefab(world);
  socketAt(again, 2);
  expect(heightsOn(addEntity(world, IsA(again)))).toEqual([2]);
});

test("disposeWorld removes a prefab's sockets, and minds none in a deleted world", () => {
  const [kept, deleted] = [createScene(), createScene()];
  for (const { prefab, socketAt } of [kept, deleted]) socketAt(prefab, 1);
  deleteWorld(deleted.world);
  for (const { world } of [kept, deleted]) disposeWorld(world);
  expect(getAllEntities(kept.world)).toEqual([kept.prefab]);
});
