import { addEntity } from 'bitecs';
import { addGrid, addStage, createParticles, createPool, getPoolStats, spawnParticles } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { seededRandom } from '../support/random.ts';

/** One foe at the origin, and a bullet there for each power. */
function createFight(powers, wgsl, types = { health: 'f32' }) {
  const world = createGpuWorld();
  const foes = createCloud(world, [[0, 0, 0]], types);
  const bullets = createPool(world, { capacity: powers.length, attributes: { position: 'vec3f', power: 'f32' } });
  spawnParticles(world, bullets, { power: powers });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const neighbors = { of: foes.particles, radius: 1, nearest: 1, adds: Object.keys(types) };
  addStage(world, {
    name: 'strike',
    particles: bullets,
    grid,
    neighbors,
    wgsl: `for (other in neighbors) { ${wgsl} }`,
  });
  return { world, foes, bullets };
}

test('ten thousand additions to one particle all land, once, for each kind of number', async () => {
  const types = { health: 'f32', hits: 'u32', score: 'vec2i', push: 'vec3f' };
  const wgsl = `other.health -= me.power; other.hits++; other.score += vec2i(2, -3); other.score.x -= 1;
    other.push[2] += me.power; other.push += 0.5; kill();`;
  const { world, foes, bullets } = createFight(Array(10_000).fill(0.25), wgsl, types);
  foes.health[foes.ids[0]] = 100;
  await runFrames(world, 2);
  expect(Object.keys(types).map((name) => foes.values(name)[0])).toEqual([
    -2400,
    10_000,
    [10_000, -30_000],
    [5000, 5000, 7500],
  ]);
  expect(getPoolStats(world, bullets).alive).toBe(0);
});

test('a sum of floats is the exact one rounded, whatever their order and sizes', async () => {
  const random = seededRandom(3);
  const powers = Array.from({ length: 2000 }, () => Math.fround((random() - 0.5) * 10 ** (random() * 9 - 4)));
  const sums = [];
  for (const order of [powers, powers.toSorted((a, b) => a - b)]) {
    const { world, foes } = createFight(order, 'other.health += me.power;');
    await runFrames(world);
    sums.push(foes.values('health')[0]);
  }
  expect(sums[0]).toBe(sums[1]);
  expect(Math.abs(sums[0] / powers.reduce((a, b) => a + b) - 1)).toBeLessThan(2 ** -22);
});

test.each([
  ['a tiny negative one keeps its precision', [-(2 ** -30)], -(2 ** -30)],
  ['NaN adds nothing', [Number.NaN, 2], 2],
  ['one past the range counts as its end', [-1e30], -(2 ** 31 - 128)],
])('of the additions, %s', async (_, powers, sum) => {
  const { world, foes } = createFight(powers, 'other.health += me.power;');
  await runFrames(world);
  expect(foes.values('health')).toEqual([sum]);
});

test('a stage sees the values from before it, writes its own, and adds to those of two sets', async () => {
  const world = createGpuWorld();
  const [ours, theirs] = [1, 2].map((seed) => createCloud(world, randomPoints(seed, 60, 4), { heat: 'f32' }));
  for (const { heat, ids } of [ours, theirs]) for (const eid of ids) heat[eid] = eid;
  addStage(world, {
    name: 'warm',
    particles: ours.particles,
    grid: addGrid(world, addEntity(world), { cellSize: 1 }),
    neighbors: { of: [theirs.particles, ours.particles], radius: 1, adds: ['heat'] },
    writes: ['heat'],
    wgsl: 'for (near in neighbors) { if (near.heat > 0.0) { near.heat += me.heat + near.heat; } } me.heat = -1.0;',
  });
  await runFrames(world);
  const expected = ({ points, ids }, start) =>
    points.map((point, k) => {
      const isNear = (eid, j) => eid !== ids[k] && Math.hypot(...point.map((x, axis) => x - ours.points[j][axis])) < 1;
      return ours.ids.filter(isNear).reduce((sum, eid) => sum + eid + ids[k], start ?? ids[k]);
    });
  expect([ours.values('heat'), theirs.values('heat')]).toEqual([expected(ours, -1), expected(theirs)]);
});

test.each([
  [
    'other.heat += 1.0;',
    [],
    /line 1 of `wgsl`: a stage cannot assign to other.heat. Name "heat" in the search's `adds`/,
  ],
  ['other.position.x = 1.0;', ['heat'], /cannot assign to other.position/],
  ['other.heat = 1.0;', ['heat'], /change it with \+= or -=/],
  ['other.heat *= 2.0;', ['heat'], /change it with \+= or -=/],
  ['', ['team'], /adds "team", which the game owns/],
  ['', ['haet'], /adds names "haet".*"heat"/],
])('%s with adds of %j is refused', (wgsl, adds, message) => {
  const world = createGpuWorld();
  const particles = createParticles(world, {
    simulate: { position: { x: [], y: [] }, heat: [] },
    mirror: { team: [] },
  });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const options = { name: 'test', particles, grid, neighbors: { radius: 1, adds } };
  expect(() => addStage(world, { ...options, wgsl: `for (other in neighbors) { ${wgsl} }` })).toThrow(message);
});
