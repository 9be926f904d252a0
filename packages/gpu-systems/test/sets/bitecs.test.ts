import * as bitecs from 'bitecs';
import { addComponent, addEntity, addPrefab, IsA, Not, removeEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addEmitter,
  addGrid,
  addMotion,
  createParticles,
  createPool,
  disposeWorld,
  emitBurst,
  findInSphere,
  findTotals,
  getComponents,
  setEmitter,
  setGrid,
  setPose,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { trackBuffers } from '../support/buffers.ts';
import { addEverything } from '../support/busy-world.ts';
import { createCloud, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';
import { createWatchedWorld } from '../support/watched.ts';

async function totalsOf(world, particles, name) {
  const answer = findTotals(world, particles, name);
  await runFrames(world);
  return answer.value;
}

describe('a prefab is inert, and an instance has its values', () => {
  test('for a pose and its motion, through a prefab of a prefab', async () => {
    const world = createGpuWorld();
    const { Pose } = getComponents(world);
    const base = addMotion(world, addPrefab(world), { velocity: [1, 0, 0] });
    const variant = addPrefab(world);
    addComponent(world, variant, IsA(base));
    setPose(world, variant, { position: [10, 0, 0] });
    const instance = addEntity(world, IsA(variant));
    await runFrames(world, 2);
    expect([base, variant, instance].map((eid) => Pose.position.x[eid])).toEqual([0, 10, 12]);
  });

  test('for an emitter, whose instances each have parameters of their own', async () => {
    const world = createGpuWorld();
    const particles = createPool(world, { capacity: 99, attributes: { heat: 'f32' } });
    const options = { particles, rate: 2, params: { heat: 1 }, wgsl: 'me.heat = params.heat;' };
    const prefab = addEmitter(world, addPrefab(world), options);
    setEmitter(world, prefab, { params: { heat: 10 } });
    expect(() => emitBurst(world, prefab, 1)).toThrow(/is a prefab/);
    expect((await totalsOf(world, particles, 'heat')).count).toBe(0);
    const [, second] = [0, 1].map(() => addEntity(world, IsA(prefab)));
    setEmitter(world, second, { params: { heat: 100 } });
    expect(await totalsOf(world, particles, 'heat')).toMatchObject({ count: 4, sum: [220] });
  });

  test('for a grid', async () => {
    const world = createGpuWorld();
    const { particles, ids } = createCloud(world, [
      [0, 0, 0],
      [5, 0, 0],
    ]);
    const prefab = addGrid(world, addPrefab(world), { size: [2, 2, 2], cellSize: 1, expectLeftOut: true });
    setPose(world, prefab, { position: [5, 0, 0] });
    const find = (grid) => findInSphere(world, { particles, grid, center: [0, 0, 0], radius: 9 });
    expect(() => find(prefab)).toThrow(/a prefab. Give an instance/);
    const instance = addEntity(world, IsA(prefab));
    setGrid(world, prefab, { size: null });
    const answer = find(instance);
    await runFrames(world);
    expect(answer.value).toEqual([ids[1]]);
  });

  test('for a collider, of which the one past the limit is reported', async () => {
    const { world, errors } = createWatchedWorld();
    const { particles, values } = createCloud(world, [[0.5, 0, 0]], { velocity: 'vec3f' });
    addColliderStage(world, { particles });
    const prefab = addCollider(world, addPrefab(world), { shape: { sphere: 0.25 }, inside: true });
    await runFrames(world);
    expect(values('position')).toEqual([[0.5, 0, 0]]);
    for (let k = 0; k < 64; k++) addEntity(world, IsA(prefab));
    await runFrames(world);
    expect([values('position'), errors]).toEqual([[[0.25, 0, 0]], []]);
    addEntity(world, IsA(prefab));
    expect(errors).toEqual([expect.stringMatching(/64 colliders/)]);
  });

  test('and its id is free of them all after removeEntity', async () => {
    const { world, errors } = createWatchedWorld();
    const particles = createPool(world, { capacity: 9, attributes: { heat: 'f32' } });
    const addAll = (eid) => addEmitter(world, addGrid(world, eid, { cellSize: 1 }), { particles, rate: 1 });
    const prefab = addAll(addPrefab(world));
    removeEntity(world, prefab);
    expect([addAll(addEntity(world)), (await totalsOf(world, particles, 'heat')).count, errors]).toEqual([
      prefab,
      1,
      [],
    ]);
  });
});

test('a prefab that loses its tag joins its sets, and is told that its emitter stays inert', async () => {
  const { world, errors } = createWatchedWorld();
  const Heat = [];
  const set = createParticles(world, { mirror: { heat: Heat } });
  const particles = createPool(world, { capacity: 9, attributes: { heat: 'f32' } });
  const prefab = addEmitter(world, addPrefab(world), { particles, rate: 1 });
  addComponent(world, prefab, Heat);
  expect((await totalsOf(world, set, 'heat')).count).toBe(0);
  bitecs.removeComponent(world, prefab, bitecs.Prefab);
  await runFrames(world).catch(() => {});
  expect((await totalsOf(world, set, 'heat')).count).toBe(1);
  expect(errors).toEqual([expect.stringMatching(/no longer a prefab, but its Emitter stays inert.*IsA/)]);
});

test("a relation's store is an attribute, and subjects that go with their target leave the set", async () => {
  const world = createGpuWorld();
  const store = bitecs.withStore(() => bitecs.soa({ x: [], y: [] }));
  const Near = bitecs.createRelation(store, bitecs.withAutoRemoveSubject);
  const target = addEntity(world);
  const particles = createParticles(world, { mirror: { offset2d: Near(target) } });
  Near(target).y[addEntity(world, Near(target))] = 3;
  expect((await totalsOf(world, particles, 'offset2d')).sum).toEqual([0, 3]);
  removeEntity(world, target);
  expect((await totalsOf(world, particles, 'offset2d')).count).toBe(0);
});

test('worlds that share an index of ids keep their sets apart', async () => {
  const [index, Heat] = [bitecs.createEntityIndex(), []];
  const worlds = [0, 1].map(() => createGpuWorld(bitecs.createWorld(index)));
  for (const heat of [1, 10, 100]) spawn(worlds[Number(heat === 10)], [Heat, heat]);
  const sums = worlds.map((world) => totalsOf(world, createParticles(world, { mirror: { heat: Heat } }), 'heat'));
  expect((await Promise.all(sums)).map(({ sum }) => sum[0])).toEqual([101, 10]);
});

const [ChildOf, Tag] = [bitecs.createRelation(), {}];

test.each([
  [/Hierarchy or Cascade/, bitecs.Hierarchy(ChildOf)],
  [/Hierarchy or Cascade/, Not(bitecs.Cascade(ChildOf, 1))],
  [/a modifier/, bitecs.asBuffer],
  [/a modifier/, bitecs.noCommit],
  [/hook/, bitecs.onAdd(Tag)],
  [/a relation without a target/, ChildOf],
  [/a relation without a target/, bitecs.Wildcard],
  [/uncalled/, Not],
  [/the result of set/, bitecs.set(Tag, 1)],
  [/holds undefined/, Not(undefined)],
  [/can match nothing/, bitecs.Prefab],
  [/can match nothing/, Not(Tag)],
])('a set refuses a term that it cannot honour: %s', (message, term) => {
  expect(() => createParticles(createGpuWorld(), { simulate: { heat: [] }, with: [Tag, term] })).toThrow(message);
});

test('a set follows a relation, also when its target is removed', async () => {
  const world = createGpuWorld();
  const Heat = [];
  const parent = addEntity(world);
  const particles = createParticles(world, {
    mirror: { heat: Heat },
    with: [ChildOf(bitecs.Wildcard), Not(bitecs.Prefab)],
  });
  spawn(world, [Heat, 1]);
  spawn(world, [Heat, 2], [ChildOf(parent)]);
  expect((await totalsOf(world, particles, 'heat')).sum).toEqual([2]);
  removeEntity(world, parent);
  expect((await totalsOf(world, particles, 'heat')).count).toBe(0);
});

test('a component that holds objects is refused when an entity joins', () => {
  const world = createGpuWorld();
  const Body = bitecs.aos();
  createParticles(world, { mirror: { body: Body } });
  Body[spawn(world, [Body])] = { x: 1 };
  expect(() => tesseraSystem(world)).toThrow(/"body" holds objects/);
});

test.each([
  ['removeQuery', (world, terms) => bitecs.removeQuery(world, terms)],
  ['registerQuery', (world, terms) => bitecs.registerQuery(world, terms)],
  ['a buffered query', (world, terms) => bitecs.query(world, terms, bitecs.asBuffer)],
  ['a query in a hierarchy', (world, terms) => bitecs.query(world, [...terms, bitecs.Hierarchy(ChildOf)])],
  ['registerComponents', (world, terms) => bitecs.registerComponents(world, terms)],
  ['resetWorld', (world) => bitecs.resetWorld(world)],
])('sets and emitters still follow their entities after %s', async (_, call) => {
  const { world, errors } = createWatchedWorld();
  const Heat = new Float32Array(16);
  const set = createParticles(world, { simulate: { heat: Heat } });
  const particles = createPool(world, { capacity: 9, attributes: { heat: 'f32' } });
  const addOne = (heat) => addEmitter(world, spawn(world, [Heat, heat]), { particles, rate: 1 });
  const first = addOne(1);
  await runFrames(world);
  for (const component of [Heat, getComponents(world).Emitter]) call(world, [component]);
  removeEntity(world, first);
  const [second] = [addOne(10), addOne(100)];
  expect((await totalsOf(world, set, 'heat')).sum).toEqual([110]);
  removeEntity(world, second);
  expect((await totalsOf(world, set, 'heat')).sum).toEqual([100]);
  expect([(await totalsOf(world, particles, 'heat')).count, errors]).toEqual([1 + 2 + 1 + 1, []]);
});

test('a deleted world is refused by name, and disposeWorld still frees its buffers', async () => {
  const buffers = trackBuffers(device);
  const world = createGpuWorld();
  addEverything(world, 10).frame();
  await runFrames(world);
  bitecs.deleteWorld(world);
  expect(() => tesseraSystem(world)).toThrow(/a deleted one/);
  const before = buffers.count();
  disposeWorld(world);
  buffers.stop();
  expect([before > 0, buffers.count()]).toEqual([true, 0]);
});
