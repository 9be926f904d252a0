import { addComponent, addEntity, removeEntity } from 'bitecs';
import {
  addGrid,
  addMotion,
  attachDevice,
  createParticles,
  createPool,
  findInBox,
  findInFrustum,
  findInSphere,
  findNearest,
  findOnRay,
  findTotals,
  removeParticles,
  setPose,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { mat4n, vec3n, vec4n } from 'wgpu-matrix';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { referenceOf } from '../support/pairs.ts';
import { newDevice } from '../support/watched.ts';

const ascending = (ids) => ids.toSorted((a, b) => a - b);
const in3d = ([x, y, z = 0]) => [x, y, z];

function createScene(points, shape = {}) {
  const world = createGpuWorld();
  const cloud = createCloud(world, points);
  const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true, ...shape });
  return { ...cloud, world, grid, where: { particles: cloud.particles, grid } };
}

/** The particles that the grid stores. */
function storedIn({ world, grid, ids, points }) {
  const { cell } = referenceOf(world, grid);
  return points.flatMap((point, k) => (cell(point) === undefined ? [] : { entity: ids[k], point: in3d(point) }));
}

function firstOnRay(stored, { origin, direction, radius, far = Infinity }) {
  const unit = vec3n.normalize(in3d(direction));
  const hits = stored.flatMap(({ entity, point }) => {
    const distance = Math.max(vec3n.dot(vec3n.subtract(point, in3d(origin)), unit), 0);
    const isHit = vec3n.distance(point, vec3n.addScaled(in3d(origin), unit, distance)) < radius && distance <= far;
    return isHit ? { entity, distance } : [];
  });
  const [first] = hits.sort((a, b) => a.distance - b.distance || a.entity - b.entity);
  return first ? { ...first, distance: expect.closeTo(first.distance, 3) } : null;
}

function inSight(stored, { view, projection }) {
  const toClip = mat4n.multiply(projection, view);
  return stored.flatMap(({ entity, point }) => {
    const [x, y, z, w] = vec4n.transformMat4([...point, 1], toClip);
    return Math.abs(x) <= w && Math.abs(y) <= w && z >= 0 && z <= w ? entity : [];
  });
}

const PROJECTIONS = [
  mat4n.perspective(0.6, 1.5, 0.5, 4),
  mat4n.perspective(0.6, 1.5, 2, Infinity),
  mat4n.perspectiveReverseZ(0.6, 1.5, 2, 9),
  mat4n.perspectiveReverseZ(0.6, 1.5, 2),
  mat4n.perspective(0.2, 1, 0.01, 1e12),
  mat4n.frustum(0.1, 0.4, -0.3, 0.1, 1, 60),
  mat4n.ortho(-1, 2, -1, 1, -1, 5),
  mat4n.ortho(-1, 2, -1, 1, 50, 1),
];

/** More than a question's own thread goes through. */
const POINTS = randomPoints(1, 6000, 14);
const FLAT = POINTS.map(([x, y]) => [x * 4, y * 4].map(Math.fround));

describe.each([
  ['an endless grid', POINTS, {}],
  ['a flat grid', POINTS, { flat: true }],
  ['a box that leaves some out, and turns and moves', POINTS, { size: [12, 9, 16] }, true],
  ['a periodic grid', POINTS, { size: [10, 10, 10], periodic: [true, false, true] }, true],
  ['a box that is hashed', POINTS, { size: [400, 400, 400] }],
  [
    'a box with uneven cells and a cap',
    POINTS,
    { size: [14, 14, 14], cellSize: undefined, cells: [3, 30, 7], maxPerCell: 99 },
  ],
  ['two dimensions', FLAT, { size: [50, 50] }],
])('in %s', (_, points, shape, moves = false) => {
  test('rays and frustums find what brute force does', async () => {
    const scene = createScene(points, shape);
    const { world, grid, where } = scene;
    if (moves) {
      setPose(world, grid, { position: [1, -1, 0] });
      addMotion(world, grid, { axis: [1, 2, 3], spin: 0.4, velocity: [0.3, 0, 0] });
    }
    const axes = points[0].length;
    const targets = randomPoints(2, 120, 16);
    const rays = randomPoints(3, 120, 1).map((point, k) => {
      const origin = vec3n.scale(point, [8, 30, 400][k % 3]);
      const direction = k % 7 === 0 ? [-Math.sign(origin[0]), 0, 0] : vec3n.subtract(targets[k], origin);
      const [radius, far] = [[0.01, 0.05, 0.2, 0.4, 3][k % 5], [undefined, Infinity, 1.5, 12][k % 4]];
      return { origin: origin.slice(0, axes), direction: direction.slice(0, axes), radius, far };
    });
    const eyes = [...randomPoints(4, 3, 10), [30, 20, 10]];
    const cameras = PROJECTIONS.flatMap((projection) =>
      eyes.map((eye, k) => ({ projection, view: mat4n.lookAt(eye, [k, 0, 0], [0, 1, 0]) })),
    );
    const hits = rays.map((ray) => findOnRay(world, { ...where, ...ray }));
    const sights = cameras.map((camera) => findInFrustum(world, { ...where, ...camera }));
    await runFrames(world);
    const stored = storedIn(scene);
    expect(hits.map(({ value }) => value)).toEqual(rays.map((ray) => firstOnRay(stored, ray)));
    expect(sights.map(({ value }) => ascending(value))).toEqual(cameras.map((camera) => inSight(stored, camera)));
    const counts = [true, false].map((isHit) => hits.filter(({ value }) => !!value === isHit).length);
    expect(Math.min(...counts, sights.filter(({ value }) => value.length > 0).length)).toBeGreaterThan(15);
  });
});

test('a ray starts at its origin, ends at `far`, and meets the lowest id of a crowd however far away', async () => {
  const crowd = Array(5000).fill([1e5, 0, 0]);
  const { world, ids, where } = createScene([[-0.25, 0, 0], [3, 0.25, 0], [Number.NaN, 0, 0], ...crowd]);
  const along = (x, options = {}) =>
    findOnRay(world, { ...where, origin: [x, 0, 0], direction: [1e-30, 0, 0], radius: 0.5, ...options });
  const answers = [along(0), along(0.5), along(0.5, { far: 2.5 }), along(0.5, { far: 2.4 }), along(4), along(2e5)];
  await runFrames(world);
  expect(answers.map(({ value }) => value)).toEqual([
    { entity: ids[0], distance: 0 },
    { entity: ids[1], distance: 2.5 },
    { entity: ids[1], distance: 2.5 },
    null,
    { entity: ids[3], distance: 1e5 - 4 },
    null,
  ]);
});

test('a flat game’s camera sees what is on its edge, also if it keeps no depth', async () => {
  const { world, ids, where } = createScene([0, 4, 4.01, -0.01].map((x) => [x, 1]));
  const withDepth = mat4n.ortho(0, 4, 0, 2, 0, 1);
  const answers = [withDepth, withDepth.with(10, 0)].map((projection) =>
    findInFrustum(world, { ...where, view: mat4n.identity(), projection: new Float32Array(projection) }),
  );
  await runFrames(world);
  expect(answers.map(({ value }) => ascending(value))).toEqual(Array(2).fill(ids.slice(0, 2)));
});

const DOWN_X = { origin: [-5, 0, 0], direction: [1, 0, 0], radius: 0.5 };
const EVERYTHING = { view: mat4n.identity(), projection: mat4n.ortho(-9, 9, -9, 9, -9, 9) };

test('neither names an entity that has gone, and both are asked again on a new device', async () => {
  const { world, ids, where } = createScene([0, 1].map((x) => [x, 0, 0]));
  const [hit, sight] = [findOnRay(world, { ...where, ...DOWN_X }), findInFrustum(world, { ...where, ...EVERYTHING })];
  const next = await newDevice();
  tesseraSystem(world);
  attachDevice(world, next);
  await runFrames(world);
  expect([hit.value, ascending(sight.value)]).toEqual([{ entity: ids[0], distance: 5 }, ids]);
  removeEntity(world, ids[0]);
  expect([hit.value, sight.value]).toEqual([null, [ids[1]]]);
});

test('every question takes a list of sets, and an entity that is in two is found once', async () => {
  const { world, grid, particles, position, ids } = createScene([0, 1, 2].map((x) => [x, 0, 0]));
  const Chosen = {};
  const chosen = createParticles(world, { mirror: { position }, with: [Chosen] });
  addComponent(world, ids[1], Chosen);
  const pool = createPool(world, { capacity: 4, attributes: { position: 'vec3f' } });
  spawnParticles(world, pool, { position: [-2, 0, 0] });
  const where = { particles: [chosen, particles, pool], grid };
  const spark = findNearest(world, { particles: pool, grid, center: [0, 0, 0] });
  const lists = [
    findInSphere(world, { ...where, center: [0, 0, 0], radius: 3 }),
    findInBox(world, { ...where, center: [0, 0, 0], size: [5, 1, 1] }),
    findInFrustum(world, { ...where, ...EVERYTHING }),
  ];
  const nearest = [-1.5, 0.5, 0.9, 9].map((x) => findNearest(world, { ...where, center: [x, 0, 0], radius: 2 }));
  const hits = [-5, -1].map((x) => findOnRay(world, { ...where, ...DOWN_X, origin: [x, 0, 0] }));
  const totals = findTotals(world, [particles, pool], 'position');
  expect([lists[0].ready, lists[0].value, hits[0].ready, totals.value]).toEqual([false, undefined, false, undefined]);
  await runFrames(world);
  for (const { value } of lists) expect(ascending(value)).toEqual(ascending([...ids, spark.value]));
  expect(nearest.map(({ value }) => value)).toEqual([spark.value, ids[0], ids[1], null]);
  expect(hits.map(({ value }) => value)).toEqual([
    { entity: spark.value, distance: 3 },
    { entity: ids[0], distance: 1 },
  ]);
  expect(totals.value).toEqual({ count: 4, sum: [1, 0, 0], min: [-2, 0, 0], max: [2, 0, 0] });

  const later = findOnRay(world, { ...where, ...DOWN_X });
  removeParticles(world, pool);
  expect(later.ready).toBe(false);
  await runFrames(world);
  expect(later.value).toEqual({ entity: ids[0], distance: 5 });
});

test('mistakes are refused, with the fix', () => {
  const { world, where, particles } = createScene([[0, 0, 0]]);
  const ray = (options) => () => findOnRay(world, { ...where, ...DOWN_X, ...options });
  const frustum = (options) => () => findInFrustum(world, { ...where, ...EVERYTHING, ...options });
  expect(ray({ direction: [0, 0] })).toThrow('direction is [0, 0, 0]. Give one that has a length.');
  expect(ray({ radius: undefined })).toThrow('findOnRay: radius is undefined');
  expect(ray({ far: -1 })).toThrow('findOnRay: far is -1');
  expect(ray({ particles: [] })).toThrow('at least one set, and each once');
  expect(ray({ particles: [particles, particles] })).toThrow('at least one set, and each once');
  expect(frustum({ view: { elements: mat4n.identity() } })).toThrow('view is an object. Give an array of 16');
  expect(frustum({ projection: Array(16).fill(0) })).toThrow('give no frustum');
  const flat = createPool(world, { name: 'flat', capacity: 1, attributes: { position: 'vec2f' } });
  expect(() => findTotals(world, [particles, flat], 'position')).toThrow(/a vec3f in .*, and a vec2f in .*flat/);
});
