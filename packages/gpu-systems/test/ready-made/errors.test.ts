import { addEntity, createWorld, hasComponent } from 'bitecs';
import {
  addCollider,
  addCollisionStage,
  addCopyClosestStage,
  addFlockStage,
  addFluidStage,
  addGrid,
  addMotionStage,
  addPropagationStage,
  createPool,
  getComponents,
  startPropagation,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createMovers } from './support.ts';

const world = createWorld();
const grid = addGrid(world, addEntity(world), { cellSize: 1 });
const pool = (attributes) =>
  createPool(world, { name: 'drops', capacity: 4, attributes: { position: 'vec3f', ...attributes } });
const particles = pool({ velocity: 'vec3f', color: 'vec3f' });

test.each([
  [
    'addMotionStage needs vec3f "velocity", and pool "drops" has only "position". Add it',
    () => addMotionStage(world, { particles: pool() }),
  ],
  [
    'addFlockStage needs vec3f "velocity", and that of pool "drops" is vec2f. Change',
    () => addFlockStage(world, { particles: pool({ velocity: 'vec2f' }), grid }),
  ],
  [
    'addFlockStage: flee needs vec3f "position"',
    () => addFlockStage(world, { particles, grid, flee: pool({ position: 'vec2f' }) }),
  ],
  ['addFluidStage needs f32 "density"', () => addFluidStage(world, { particles, grid })],
  ['addPropagationStage needs f32 "strength"', () => addPropagationStage(world, { particles, grid })],
  [
    'addCollisionStage needs f32 "mass"',
    () => addCollisionStage(world, { particles: pool({ velocity: 'vec3f', mass: 'u32' }), grid }),
  ],
  [
    'addCopyClosestStage: from needs vec3f "color"',
    () => addCopyClosestStage(world, { particles, grid, from: pool(), radius: 1 }),
  ],
  [
    'addMotionStage has no option "dragg". The nearest are "drag"',
    () => addMotionStage(world, { particles, dragg: 1 }),
  ],
  [
    'addMotionStage: gravity is [0, -1]. Give an array of 3',
    () => addMotionStage(world, { particles, gravity: [0, -1] }),
  ],
  [
    'addMotionStage: edges needs faces to act at. Give a box.',
    () => addMotionStage(world, { particles, edges: 'wrap' }),
  ],
  [
    'addFlockStage: spacing is -1. Give a finite number above 0.',
    () => Object.assign(addFlockStage(world, { particles, grid }).params, { spacing: -1 }),
  ],
  [
    'Give what addPropagationStage returned',
    () => startPropagation(world, addMotionStage(world, { particles }), { position: [0, 0, 0] }),
  ],
  ['addCollider: shape is "cone". Give \'plane\'', () => addCollider(world, grid, { shape: 'cone' })],
  ['addCollider: sphere is 0', () => addCollider(world, grid, { shape: { sphere: 0 } })],
])('a mistake is refused with: %s', (message, mistake) => {
  expect(mistake).toThrow(message);
});

test('a collider beyond the limit is refused, and one that is there can still change', () => {
  const full = createWorld();
  const [first] = Array.from({ length: 64 }, () => addCollider(full, addEntity(full), { shape: 'plane' }));
  const extra = addEntity(full);
  expect(() => addCollider(full, extra, { shape: 'plane' })).toThrow('has 64 colliders that are planes or have');
  expect(hasComponent(full, extra, getComponents(full).Collider)).toBe(false);
  addCollider(full, first, { shape: { sphere: 2 } });
  expect(getComponents(full).Collider.radius[first]).toBe(2);
});

test('a solver that is refused halfway leaves none of its stages running', async () => {
  const movers = createMovers([[0, 1, 0]]);
  expect(() => addCollisionStage(movers.world, { particles: movers.particles, grid: 99 })).toThrow(
    '99, which is no grid',
  );
  await movers.run();
  expect(movers.values('position')).toEqual([[0, 1, 0]]);
});
