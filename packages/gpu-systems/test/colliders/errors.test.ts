import { addEntity, createWorld } from 'bitecs';
import { addCollider, addColliderStage, createPool, printStage, setCollider } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createMovers } from '../ready-made/support.ts';

const world = createWorld();
const add = (shape, more = {}) => addCollider(world, addEntity(world), { shape, ...more });
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const indices = [0, 1, 2];
const map = add({ tiles: { solid: [1, 1, 1, 1], columns: 2, size: 1 } });

test.each([
  ['mesh.positions[4] is NaN', () => add({ mesh: { positions: positions.with(4, Number.NaN), indices } })],
  ['mesh.indices[2] is 3. Give a vertex from 0 to 2', () => add({ mesh: { positions, indices: [0, 1, 3] } })],
  ['mesh.indices[0] is 0.5', () => add({ mesh: { positions, indices: [0.5, 1, 2] } })],
  ['mesh.indices is empty', () => add({ mesh: { positions, indices: [] } })],
  ['mesh.indices is undefined', () => add({ mesh: { positions } })],
  ['mesh.positions has 8 numbers', () => add({ mesh: { positions: positions.slice(1), indices } })],
  ['mesh has no triangle with an area', () => add({ mesh: { positions, indices: [0, 1, 1] } })],
  ['mesh has 4000001 triangles', () => add({ mesh: { positions, indices: new Uint8Array(12_000_003) } })],
  ['inside is not for', () => add({ mesh: { positions, indices } }, { inside: true })],
  ['heights.values[1] is Infinity', () => add({ heights: { values: [0, Infinity, 0, 0], columns: 2, size: [1, 1] } })],
  ['heights has 3 × 1 values', () => add({ heights: { values: [0, 0, 0], columns: 3, size: [1, 1] } })],
  ['tiles.solid has 3 numbers. Give whole rows of 2', () => add({ tiles: { solid: [0, 0, 0], columns: 2, size: 1 } })],
  ['addCollider: bounce is 2', () => add('plane', { bounce: 2 })],
  [
    'puts 2 × 1 at column 1 and row 0, of 2 × 2',
    () => setCollider(world, map, { tiles: { solid: [0, 0], column: 1 } }),
  ],
  ['has no heights to change', () => setCollider(world, map, { heights: { values: [0] } })],
  ['is no collider', () => setCollider(world, addEntity(world), { bounce: 0 })],
])('a mistake is refused with: %s', (message, mistake) => {
  expect(mistake).toThrow(message);
});

test('a world takes 65,536 colliders and no more', () => {
  const full = createWorld();
  const addOne = () => addCollider(full, addEntity(full), { shape: { sphere: 1 } });
  for (let k = 0; k < 65_536; k++) addOne();
  expect(addOne).toThrow('has 65536 colliders, which is the limit');
});

test("a mistake in a hit's WGSL is blamed on the user's own line", () => {
  const { world, particles } = createMovers([[0, 0]]);
  expect(() => addColliderStage(world, { particles, wgsl: '\nlet a = me.age;' })).toThrow('line 2 of `wgsl`');
});

test("the collider stage keeps its own state apart from the game's attributes, whatever their names", () => {
  const attributes = { position: 'vec3f', velocity: 'vec3f', lastFlight: 'f32', stuckTo: 'u32' };
  const stage = addColliderStage(world, {
    particles: createPool(world, { capacity: 1, attributes }),
    wgsl: 'stick();',
  });
  expect(printStage(world, stage)).toMatch(/me\.lastFlight2 = .*me\.stuckTo2 = |me\.stuckTo2 = .*me\.lastFlight2 = /s);
});
