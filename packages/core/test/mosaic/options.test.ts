import { addEntity, createWorld, hasComponent, query } from 'bitecs';
import { addMosaic, getComponents, setMosaic } from 'tessera-ecs/core';
import { expect, test } from 'vitest';
import { MAX_MOSAICS, mosaicsOf } from '../../src/mosaic/mosaic.ts';

const GOOD = { radius: 1, block: 8 };
const step = (distance: number, size = 8) => ({ distance, size });

test.each([
  [{ radius: -1 }, /radius is -1\. Give a finite number of 0 or more/],
  [{ radius: NaN }, /radius is NaN/],
  [{ fade: Infinity }, /fade is Infinity/],
  [{ block: -8 }, /block is -8/],
  [{ block: 2.5 }, /block is 2\.5\. Give a whole number/],
  [{ block: 257 }, /block is 257\. Give at most 256/],
  [{ block: [] }, /block is \[\]\. Give a size, or a table/],
  [{ block: [step(5), step(2)] }, /block\[1\]\.distance is 2, after 5\. Sort the table/],
  [{ block: [step(5), step(5)] }, /no distance twice/],
  [{ block: [step(0, NaN)] }, /block\[0\]\.size is NaN/],
  [{ block: [16] }, /block\[0\] needs an object/],
  [{ unit: 'height' }, /block.* is 8\. Give a number from 0 to 1/],
  [{ unit: 'px' }, /unit is "px".*"pixels"/],
  [{ mask: 'blocks' }, /mask is "blocks". Choose among "block"/],
  [{ fill: [1, 0, 0] }, /fill is \[1, 0, 0\]\. Give an array of 4/],
  [{ invert: 1 }, /invert is 1\. Give true or false/],
  [{ to: 99 }, /to: entity 99 is not in this world/],
  [{ to: 2 }, /entity 2, which has no pose/],
  [{ radious: 1 }, /no option "radious". The nearest are "radius"/],
])('%o is refused, and changes nothing', (bad, message) => {
  const world = createWorld();
  const [hidden, bare] = [addMosaic(world, addEntity(world), GOOD), addEntity(world)];
  const { Mosaic, Pose } = getComponents(world);
  const before = structuredClone([Mosaic, [...mosaicsOf(world)]]);
  expect(() => addMosaic(world, bare, { ...GOOD, ...bad })).toThrow(message);
  expect(() => setMosaic(world, hidden, { radius: 7, ...bad })).toThrow(message);
  expect([Mosaic, [...mosaicsOf(world)]]).toEqual(before);
  expect(hasComponent(world, bare, Pose)).toBe(false);
});

test('a mosaic needs a radius and a block, and an entity has one at most', () => {
  const world = createWorld();
  const eid = addEntity(world);
  expect(() => addMosaic(world, eid, { block: 8 })).toThrow(/radius is undefined/);
  expect(() => addMosaic(world, eid, { radius: 1 })).toThrow(/block is undefined/);
  expect(() => setMosaic(world, eid, GOOD)).toThrow(/has no mosaic. Call addMosaic/);
  addMosaic(world, eid, GOOD);
  expect(() => addMosaic(world, eid, GOOD)).toThrow(/already. Change it with setMosaic/);
});

test('a mosaic of the whole frame cannot lose that mask without gaining a radius', () => {
  const world = createWorld();
  const eid = addMosaic(world, addEntity(world), { mask: 'frame', block: 8 });
  expect(() => setMosaic(world, eid, { mask: 'block' })).toThrow(/radius is undefined/);
  setMosaic(world, eid, { mask: 'block', radius: 2 });
  expect(getComponents(world).Mosaic.radius[eid]).toBe(2);
});

test('ordinary systems can query mosaics, and the table stays as it was given', () => {
  const world = createWorld();
  const block = [step(0)];
  const eid = addMosaic(world, addEntity(world), { radius: 2, fade: 3, block });
  block[0].size = 0;
  const { Mosaic, Pose } = getComponents(world);
  expect([...query(world, [Mosaic, Pose])]).toEqual([eid]);
  expect([Mosaic.radius[eid], Mosaic.fade[eid]]).toEqual([2, 3]);
  expect(mosaicsOf(world).get(eid).settings.block).toEqual([step(0)]);
});

test('one mosaic more than the limit is refused', () => {
  const world = createWorld();
  for (let count = 0; count < MAX_MOSAICS; count++) addMosaic(world, addEntity(world), GOOD);
  expect(() => addMosaic(world, addEntity(world), GOOD)).toThrow(/at most 65536 mosaics/);
});
