// What world/bitecs.ts assumes of bitecs. A failure here says which part of that file a new version outdates.
import * as bitecs from 'bitecs';
import { createSoADeserializer, createSoASerializer } from 'bitecs/serialization';
import { expect, test } from 'vitest';
import * as ours from '../../src/world/bitecs.ts';

const { addComponent, addEntity, createWorld, removeComponent, removeEntity } = bitecs;

function record(world, hook, terms) {
  const seen = [];
  hook(terms, (eid) => void seen.push(eid))(world);
  return seen;
}

test('ids are recycled at once, and a versioned one keeps its slot in its low bits', () => {
  const world = createWorld(bitecs.createEntityIndex(bitecs.withVersioning(12)));
  const first = addEntity(world);
  removeEntity(world, first);
  const second = addEntity(world);
  expect([ours.slotMask(world), second & ours.slotMask(world)]).toEqual([2 ** 20 - 1, first]);
  expect([ours.isAlive(world, first), ours.isAlive(world, second)]).toEqual([false, true]);
});

test('a deleted world is no world', () => {
  const world = createWorld();
  expect(ours.isWorld(world)).toBe(true);
  bitecs.deleteWorld(world);
  expect(() => ours.contextOf(world)).toThrow(/no bitecs world or a deleted one/);
});

test('resetWorld and a second registerComponent drop observers, and both can be told', () => {
  const [world, Tag] = [createWorld(), {}];
  const added = record(world, ours.onAdd, [Tag]);
  const registry = ours.registryOf(world);
  bitecs.registerComponent(world, Tag);
  addEntity(world, Tag);
  expect([added, ours.countReregistered(world), ours.registryOf(world) === registry]).toEqual([[], 1, true]);
  bitecs.resetWorld(world);
  expect(ours.registryOf(world)).not.toBe(registry);
});

test("removeQuery drops the observers of a query that the game shares, and not those of Tessera's own", () => {
  const [world, Tag] = [createWorld(), {}];
  const [shared, own] = [[Tag], ours.ownQuery([Tag])].map((terms) => record(world, ours.onRemove, terms));
  const eid = addEntity(world, Tag);
  bitecs.removeQuery(world, [Tag]);
  removeEntity(world, eid);
  expect([shared, own]).toEqual([[], [eid]]);
});

test('candidatesOf leaves alone a query that the game is looping over', () => {
  const [world, Tag] = [createWorld(), {}];
  const ids = [addEntity(world, Tag), addEntity(world, Tag)];
  const looped = bitecs.query(world, [Tag]);
  removeEntity(world, ids[0]);
  expect([ours.candidatesOf(world, ours.ownQuery([Tag])), [...looped]]).toEqual([[ids[1]], ids]);
});

test("a prefab's removal is observed only if Tessera gave it the component, and it stays out of the game's queries", () => {
  const [world, Tag] = [createWorld(), {}];
  const removed = record(world, ours.onRemove, ours.holdersOf(Tag));
  const games = bitecs.query(world, [Tag]);
  const [plain, nudged] = [bitecs.addPrefab(world), bitecs.addPrefab(world)];
  addComponent(world, plain, Tag);
  ours.addComponent(world, nudged, Tag);
  expect([...games]).toEqual([]);
  for (const eid of [plain, nudged]) removeEntity(world, eid);
  expect(removed).toEqual([nudged]);
});

test('taps hear of each gain, loss and removal at once, whatever the game does to its queries', () => {
  const [world, Tag, heard] = [createWorld(), {}, []];
  const hear = (what) => (eid) => void heard.push([what, eid, bitecs.hasComponent(world, eid, Tag)]);
  const stops = [ours.onGainOrLoss(Tag, hear('change')), ours.onRemoveEntity(hear('removal'))].map((tap) => tap(world));
  // Every bit of the first word of masks is in use.
  const eid = addEntity(world, ...Array.from({ length: 40 }, () => ({})));
  const games = bitecs.query(world, [Tag]);
  for (const change of [addComponent, removeComponent, addComponent]) change(world, eid, Tag);
  bitecs.commitRemovals(world);
  expect([...games]).toEqual([eid]);
  bitecs.removeQuery(world, [Tag]);
  removeEntity(world, eid);
  for (const stop of stops) stop();
  removeEntity(world, addEntity(world, Tag));
  expect(heard).toEqual([
    ['change', eid, true],
    ['change', eid, false],
    ['change', eid, true],
    ['removal', eid, true],
  ]);
  expect(ours.checkTaps).not.toThrow();
});

test('allEntities and componentsOf follow what bitecs has', () => {
  const [world, A, B] = [createWorld(), {}, {}];
  const [gone, kept] = [addEntity(world, A), addEntity(world, A, B)];
  removeEntity(world, gone);
  expect([...ours.allEntities(world)]).toEqual([kept]);
  expect([gone, kept].map((eid) => [...ours.componentsOf(world, eid)].length)).toEqual([0, 2]);
});

test('IsA and copyComponents hand onSet what onGet gives, symbols included', () => {
  const [world, Tag, key] = [createWorld(), {}, Symbol()];
  const given = [];
  ours.onGet(Tag, (eid) => ({ [key]: eid }))(world);
  ours.onSet(Tag, (eid, data) => void given.push([eid, data[key]]))(world);
  const prefab = bitecs.addPrefab(world);
  addComponent(world, prefab, Tag);
  const [instance, copy] = [addEntity(world, bitecs.IsA(prefab)), addEntity(world)];
  ours.copyComponents(world, prefab, copy);
  expect(given).toEqual([instance, copy].map((eid) => [eid, prefab]));
  expect(bitecs.getEntityComponents(world, copy)).toEqual([Tag]);
});

test('a deserializer maps the ids in an idArray', () => {
  const [saved, loaded] = [ours.idArray(), ours.idArray()];
  saved[1] = 2;
  const packet = createSoASerializer([saved], { buffer: new ArrayBuffer(64) })([1]);
  createSoADeserializer([loaded])(packet, new Map([[2, 9]]));
  expect(loaded[1]).toBe(9);
});

test('readTerm knows each kind of term', () => {
  const [A, B, ChildOf] = [{}, {}, bitecs.createRelation()];
  const lists = [A, ChildOf(1), bitecs.All(A), bitecs.Any(A, B), bitecs.None(B)].map((term) => ours.readTerm(term));
  expect(lists.map(({ list, components }) => `${list} ${components.length}`)).toEqual([
    'all 1',
    'all 1',
    'all 1',
    'any 2',
    'none 1',
  ]);
  const others = [bitecs.Cascade(ChildOf), bitecs.asBuffer, bitecs.onAdd(A), ChildOf, bitecs.Not, bitecs.set(A, 1)];
  expect(others.map((term) => typeof ours.readTerm(term))).toEqual(Array(6).fill('string'));
});

test('bitecs exports nothing that has not been thought through', () => {
  // docs/bitecs.md says what each of these does to Tessera.
  const known = `$internal All And Any Cascade Hierarchy IsA None Not Or Pair Prefab Wildcard addComponent addComponents
    addEntity addPrefab aos asBuffer commitRemovals createEntityIndex createRelation createWorld deleteWorld entityExists
    getAllEntities getComponent getEntityComponents getHierarchyDepth getId getMaxHierarchyDepth getRelationTargets
    getVersion getWorldComponents hasComponent isNested isRelation isWildcard makeExclusive noCommit observe onAdd onGet onRemove onSet
    pipe query registerComponent registerComponents registerQuery removeComponent removeComponents removeEntity
    removeQuery resetWorld set setComponent soa withAutoRemoveSubject withOnTargetRemoved withStore withVersioning`;
  expect(Object.keys(bitecs).filter((name) => !known.split(/\s+/).includes(name))).toEqual([]);
});
