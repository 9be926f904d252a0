import { addEntity, removeEntity } from 'bitecs';
import { addGrid, addStage, createParticles, createPool, printStage, spawnParticles } from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, randomPoints, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';

const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** A cloud of 150 in a grid, and a way to add stages that write its attributes. */
function createScene(types, space = { size: [4, 4, 4] }) {
  const world = createGpuWorld();
  const cloud = createCloud(world, randomPoints(1, 150, 4), types);
  const grid = addGrid(world, addEntity(world), { cellSize: 0.8, ...space });
  const add = (wgsl, options = {}) =>
    addStage(world, {
      name: 'test',
      particles: cloud.particles,
      grid,
      neighbors: { radius: 1 },
      writes: Object.keys(types),
      wgsl,
      ...options,
    });
  /** The ids of `others` near a point, the closest first. */
  const near = (point, radius, but, others = cloud) =>
    others.ids
      .map((eid, k) => ({ eid, distance: apart(point, others.points[k]) }))
      .filter(({ eid, distance }) => distance < radius && eid !== but)
      .sort((a, b) => a.distance - b.distance)
      .map(({ eid }) => eid);
  const each = (expected) => cloud.points.map((point, k) => expected(point, cloud.ids[k]));
  return { world, grid, cloud, add, near, each };
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

test.each([[{ size: [4, 4, 4] }], [{}]])(
  'break, continue and return do what they look like, in a grid of %j',
  async (space) => {
    const { world, cloud, add, near, each } = createScene(
      { three: 'u32', even: 'u32', inner: 'u32', returned: 'u32' },
      space,
    );
    add(`
    for (other in neighbors) { me.three++; if (me.three == 3u) { break; } }
    for (other in neighbors) { if (other.entity % 2u == 1u) { continue; } me.even++; }
    for (other in neighbors) { loop { break; } switch (0) { default: { break; } } me.inner++; }
    for (other in neighbors) { me.returned = 1u; return; }
    me.returned = 2u;`);
    await runFrames(world);
    expect(cloud.values('three')).toEqual(each((point, eid) => Math.min(3, near(point, 1, eid).length)));
    expect(cloud.values('even')).toEqual(each((point, eid) => near(point, 1, eid).filter((id) => id % 2 === 0).length));
    expect(cloud.values('inner')).toEqual(each((point, eid) => near(point, 1, eid).length));
    expect(cloud.values('returned')).toEqual(each((point, eid) => (near(point, 1, eid).length > 0 ? 1 : 2)));
  },
);

test('searches nest, stand in functions, and survive names that shadow built-in ones', async () => {
  const { world, cloud, add, near, each } = createScene({ pairs: 'u32', sum: 'u32' });
  add(
    `let dot = 1; let sqrt = 2; let vec2u = 3;
     for (a in neighbors) { for (b in neighbors) { if (b.entity < a.entity) { me.pairs++; } if (false) { break; } } }
     me.sum = sumIds();`,
    {
      functions:
        'fn idOf(n: Neighbor) -> u32 { return n.entity; } fn sumIds() -> u32 { var s = 0u; for (n in neighbors) { s += idOf(n); } return s; }',
    },
  );
  await runFrames(world);
  expect(cloud.values('pairs')).toEqual(each((point, eid) => sum(near(point, 1, eid).map((_, k) => k))));
  expect(cloud.values('sum')).toEqual(each((point, eid) => sum(near(point, 1, eid))));
});

test('a stage sees what the stage before wrote, and its neighbours as they were before it began', async () => {
  const { world, cloud, add, near, each } = createScene({ value: 'u32' });
  const gather = 'me.value = 0u; for (other in neighbors) { me.value += other.value; }';
  add('me.value = me.entity;');
  add(gather);
  add('me.position *= 0.5;', { writes: ['position'] });
  add(gather);
  await runFrames(world);
  const first = new Map(each((point, eid) => [eid, sum(near(point, 1, eid))]));
  expect(cloud.values('value')).toEqual(each((point, eid) => sum(near(point, 2, eid).map((id) => first.get(id)))));
});

test('changes to an attribute that is not in `writes` are dropped', async () => {
  const { world, cloud, add } = createScene({ kept: 'u32', dropped: 'u32' });
  add('me.dropped = 5u; me.kept = me.dropped;', { writes: ['kept'] });
  await runFrames(world);
  expect([cloud.values('kept')[0], cloud.values('dropped')[0]]).toEqual([5, 0]);
});

test('only the attributes that the code takes of a neighbour are laid out', () => {
  const { world, add } = createScene({ mass: 'f32', heat: 'f32', unused: 'f32' });
  const shader = printStage(
    world,
    add('for (other in neighbors) { me.heat += other.mass; /* other.unused */ }', { writes: ['heat'] }),
  );
  expect(new Set(shader.match(/(?<=tessera_snapshot\d+_)[a-z]+/g))).toEqual(new Set(['mass']));
});

test('the printed shader compiles as it is', async () => {
  const { world, add } = createScene({ heat: 'f32' });
  const code = printStage(world, add('if (true) {\nme.heat += 1; // }\n}'));
  expect(code).toContain('fn tessera_body() {\n  if (true) {\n    me.heat += 1; // }\n  }\n}');
  expect([...(await device.createShaderModule({ code }).getCompilationInfo()).messages]).toEqual([]);
});

test.each([1, 4])('`nearest: %i` visits the closest within the radius, in order', async (nearest) => {
  const { world, cloud, add, near, each } = createScene({ found: 'vec4u' });
  add('var k = 0; for (other in neighbors) { me.found[k] = other.entity; k++; }', {
    neighbors: { radius: 0.7, nearest },
  });
  await runFrames(world);
  expect(cloud.values('found')).toEqual(
    each((point, eid) => [...near(point, 0.7, eid).slice(0, nearest), 0, 0, 0, 0].slice(0, 4)),
  );
});

test("a search takes each particle's own radius, or looks around any point", async () => {
  const { world, cloud, add, near, each } = createScene({ sight: 'f32', seen: 'u32', ahead: 'u32', radius: 'f32' });
  add(
    `me.sight = f32(me.entity % 5u) * 0.5;
     let shift = vec3f(1, 0, 0);
     for (other in inSight) { me.seen += other.entity; }
     for (other in ahead) { me.ahead += other.entity; }
     me.radius = aheadRadius + inSightRadius;`,
    {
      neighbors: undefined,
      searches: { inSight: { radius: 'me.sight' }, ahead: { radius: 0.75, around: 'me.position + shift' } },
    },
  );
  await runFrames(world);
  expect(cloud.values('seen')).toEqual(each((point, eid) => sum(near(point, (eid % 5) * 0.5, eid))));
  expect(cloud.values('ahead')).toEqual(each(([x, y, z], eid) => sum(near([x + 1, y, z], 0.75, eid))));
  expect(cloud.values('radius')).toEqual(each((_, eid) => 0.75 + (eid % 5) * 0.5));
});

test('one search covers several sets and a pool, with more arrays than a shader can bind', async () => {
  const { world, cloud, add, near, each } = createScene({
    tag: 'f32',
    counts: 'vec4f',
    closest: 'f32',
    stopped: 'u32',
  });
  const others = [2, 3].map((seed) => createCloud(world, randomPoints(seed, 40, 4), { tag: 'f32' }));
  const pool = createPool(world, { capacity: 40, attributes: { position: 'vec3f', tag: 'f32' } });
  const pooled = { points: randomPoints(4, 40, 4), ids: Array.from({ length: 40 }, (_, k) => 1000 + k) };
  spawnParticles(world, pool, { position: pooled.points.flat(), tag: pooled.ids });
  for (const { tag, ids } of [cloud, ...others]) for (const eid of ids) tag[eid] = eid;
  const of = [cloud.particles, ...others.map(({ particles }) => particles), pool];
  add(
    `for (other in all4) { me.counts[other.set] += other.tag; }
     for (other in all4) { me.stopped++; break; }
     for (other in closest) { me.closest = other.tag; }`,
    {
      writes: ['counts', 'closest', 'stopped'],
      searches: { all4: { radius: 1, of }, closest: { radius: 9, of, nearest: 1 } },
    },
  );
  await runFrames(world);
  const groups = [cloud, ...others, pooled];
  const everyone = { ids: groups.flatMap(({ ids }) => ids), points: groups.flatMap(({ points }) => points) };
  expect(cloud.values('counts')).toEqual(each((point, eid) => groups.map((group) => sum(near(point, 1, eid, group)))));
  expect(cloud.values('closest')).toEqual(each((point, eid) => near(point, 9, eid, everyone)[0]));
  expect(cloud.values('stopped')).toEqual(each((point, eid) => Math.min(1, near(point, 1, eid, everyone).length)));
});

test('an entity is not its own neighbour, even through another set', async () => {
  const { world, cloud, add, near, each } = createScene({ sum: 'u32' });
  const watchers = createParticles(world, { mirror: { position: cloud.position } });
  add('for (other in neighbors) { me.sum += other.entity; }', { neighbors: { radius: 1, of: watchers } });
  await runFrames(world);
  expect(cloud.values('sum')).toEqual(each((point, eid) => sum(near(point, 1, eid))));
});

test('a set with twelve attributes works on default limits, with all of them read and written in a search', async () => {
  const types = ['f32', 'vec2f', 'vec3f', 'vec4f', 'u32', 'vec2u', 'vec3u', 'vec4u', 'i32', 'vec3i', 'vec4i'];
  const { world, cloud, add, near, each } = createScene(Object.fromEntries(types.map((type) => [`a_${type}`, type])));
  add(types.map((type, k) => `me.a_${type} += ${k + 1};`).join('\n'));
  add(`for (other in neighbors) { ${types.map((type) => `me.a_${type} += other.a_${type};`).join('\n')} }`);
  await runFrames(world);
  for (const [k, type] of types.entries()) {
    const fields = cloud.values(`a_${type}`).map((value) => [...new Set([value].flat())]);
    expect(fields).toEqual(each((point, eid) => [(k + 1) * (1 + near(point, 1, eid).length)]));
  }
});

describe('the attribute reader', () => {
  test('finds a particle by index or by entity, and knows when there is none', async () => {
    const { world, cloud, add, near, each } = createScene({
      byIndex: 'f32',
      byEntity: 'vec3f',
      total: 'f32',
      none: 'u32',
    });
    const big = createCloud(world, randomPoints(2, 6, 4), { mass: 'f32' });
    for (const eid of big.ids) big.mass[eid] = eid * 2;
    const [gone, kept] = big.ids;
    const stranger = spawn(world);
    await runFrames(world);
    removeEntity(world, big.ids.shift());
    big.points.shift();
    add(
      `for (other in neighbors) { me.byIndex = bigByIndex(other.index).mass; }
       for (var k = 0; k < bigCount(); k++) { let one = bigByIndex(k); me.total += one.mass * f32(one.index == k); }
       me.byEntity = bigByEntity(${kept}u).position;
       me.none = u32(bigByIndex(-1).valid || bigByIndex(5).valid || bigByEntity(${gone}u).valid || bigByEntity(${stranger}u).valid
         || bigByEntity(0u).valid || bigByEntity(9999999u).valid || !bigByEntity(${kept}u).valid);`,
      { reads: { big: big.particles }, neighbors: { of: big.particles, radius: 9, nearest: 1 } },
    );
    await runFrames(world);
    expect(cloud.values('byIndex')).toEqual(each((point) => near(point, 9, 0, big)[0] * 2));
    expect([cloud.values('total')[0], cloud.values('byEntity')[0], cloud.values('none')[0]]).toEqual([
      sum(big.ids) * 2,
      big.points[0],
      0,
    ]);
  });

  test('shows what the stage itself writes as it was before', async () => {
    const { world, cloud, add, each } = createScene({ value: 'u32' });
    add('me.value = me.entity;');
    add('me.value = chainByEntity(me.entity - 1u).value;', { reads: { chain: cloud.particles } });
    await runFrames(world);
    expect(cloud.values('value')).toEqual(each((_, eid) => eid - 1));
  });
});

test('a search for the nearest starts afresh in each turn of a loop around it', async () => {
  const world = createGpuWorld();
  const cloud = createCloud(
    world,
    [
      [0, 0, 0],
      [10.1, 0, 0],
      [20.4, 0, 0],
    ],
    { found: 'vec2f' },
  );
  addStage(world, {
    name: 'probe',
    particles: cloud.particles,
    grid: addGrid(world, addEntity(world), { cellSize: 1 }),
    neighbors: { radius: 1, nearest: 1, around: 'vec3f(f32(k + 1) * 10.0, 0, 0)' },
    writes: ['found'],
    wgsl: 'for (var k = 0; k < 2; k++) { for (other in neighbors) { me.found[k] = round(other.position.x); } }',
  });
  await runFrames(world);
  expect(cloud.values('found')[0]).toEqual([10, 20]);
});
