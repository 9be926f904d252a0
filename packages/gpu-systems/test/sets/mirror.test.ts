import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  getId,
  IsA,
  Not,
  Or,
  pipe,
  query,
  removeComponent,
  removeEntity,
  withVersioning,
} from 'bitecs';
import {
  addStage,
  createAttribute,
  createParticles,
  markChanged,
  mirrorSystem,
  poseSystem,
  readBackSystem,
  settle,
  stageSystem,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { read, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

/** A set whose `count` rises by one each frame. */
function addCounters(world, Count, terms = [], name = 'counters') {
  const particles = createParticles(world, { name, simulate: { count: Count }, readBack: ['count'], with: terms });
  addStage(world, { name: 'count', particles, writes: ['count'], wgsl: 'me.count += 1;' });
  return particles;
}

/** A set that copies a mirrored attribute to one that is read back, and so shows what the GPU sees. */
function addEcho(world, source, type, options = {}) {
  const Echo = createAttribute(type, 50_000);
  const particles = createParticles(world, {
    simulate: { echo: Echo },
    mirror: { source },
    readBack: ['echo'],
    ...options,
  });
  addStage(world, { name: 'echo', particles, writes: ['echo'], wgsl: 'me.echo = me.source;' });
  return { Echo, particles };
}

describe("the game's components work as they are", () => {
  const Health = { current: new Float32Array(8), max: new Float32Array(8) };
  const Ids = [];
  test.each([
    ['a number array', [], 'f32', 1.5],
    ['a Float64Array', new Float64Array(8), 'f32', -2.25],
    ['a Uint8Array', new Uint8Array(8), 'u32', 200],
    ['an Int16Array', new Int16Array(8), 'i32', -300],
    ['{ x, y } of number arrays', { x: [], y: [] }, 'vec2f', [1, 2]],
    [
      '{ r, g, b } of bytes',
      { r: new Uint8Array(8), g: new Uint8Array(8), b: new Uint8Array(8) },
      'vec3u',
      [1, 2, 255],
    ],
    ['a vec4i from createAttribute', createAttribute('vec4i', 8), 'vec4i', [-1, 2, -3, 2 ** 31 - 1]],
    ['some fields of a larger component', Health, 'vec2f', [3, 10], { from: Health, fields: ['current', 'max'] }],
    ['a number array taken as u32', Ids, 'u32', 2 ** 32 - 1, { from: Ids, type: 'u32' }],
  ])('%s', async (_, component, type, value, declaration = component) => {
    const world = createGpuWorld();
    const { Echo, particles } = addEcho(world, declaration, type);
    const eid = spawn(world, [component, value], [Echo]);
    await runFrames(world);
    expect(particles.attributes.source).toBe(type);
    expect(read(Echo, eid)).toEqual(value);
  });

  test('what a number array lacks is zero, and arrays may be swapped for longer ones', async () => {
    const world = createGpuWorld();
    const Source = { x: [], y: new Float32Array(2) };
    const { Echo } = addEcho(world, Source, 'vec2f');
    const first = spawn(world, [Source], [Echo, [9, 9]]);
    await runFrames(world);
    Source.y = new Float32Array(4);
    const second = spawn(world, [Source, [1, 2]], [Echo]);
    await runFrames(world);
    expect([read(Echo, first), read(Echo, second)]).toEqual([
      [0, 0],
      [1, 2],
    ]);
  });
});

test.each([
  ['consecutive', () => true],
  ['alternating', (k) => k % 2 === 0],
  ['scattered', (k) => k % 37 === 0 || (k > 900 && k < 1100)],
])(
  'members with %s ids go up and down, also when frames outrun the GPU, and the rest keep their values',
  async (_, isMember) => {
    for (const Source of [createAttribute('vec3f', 12_001), { x: [], y: [], z: [] }]) {
      const world = createGpuWorld();
      const Tag = {};
      const { Echo } = addEcho(world, Source, 'vec3f', { with: [Tag] });
      const ids = Array.from({ length: 12_000 }, (_, k) =>
        spawn(world, [Source, [k, -k, 0]], [Echo, [7, 7, 7]], ...(isMember(k) ? [[Tag]] : [])),
      );
      for (let frame = 1; frame <= 6; frame++) {
        for (const eid of ids) Source.z[eid] = frame;
        tesseraSystem(world);
      }
      await settle(world);
      expect(ids.filter((eid, k) => `${read(Echo, eid)}` !== `${isMember(k) ? [k, -k, 6] : [7, 7, 7]}`)).toEqual([]);
    }
  },
);

test('buffers grow without losing what the GPU holds, and one newcomer among 10,000 changes no other', async () => {
  const world = createGpuWorld();
  const [Tag, Age] = [{}, new Float32Array(20_000)];
  const particles = createParticles(world, { simulate: { hidden: 'f32', age: Age }, readBack: ['age'], with: [Tag] });
  addStage(world, { name: 'age', particles, writes: ['hidden', 'age'], wgsl: 'me.hidden += 1; me.age = me.hidden;' });
  const waves = [];
  for (const size of [3, 200, 9797, 1]) {
    waves.push(Array.from({ length: size }, () => spawn(world, [Tag], [Age, 50])));
    tesseraSystem(world);
  }
  await settle(world);
  expect(waves.map((ids) => [...new Set(ids.map((eid) => Age[eid]))])).toEqual([[4], [3], [2], [1]]);
});

describe('membership', () => {
  test('follows `with`, and an entity that shares a component but is not in the set keeps its values', async () => {
    const world = createGpuWorld();
    const [Count, Red, Blue, Dead] = [[], {}, {}, {}];
    const ids = [[[Red]], [[Blue]], [[Red], [Dead]], []].map((tags) => spawn(world, [Count, 10], ...tags));
    addCounters(world, Count, [Or(Red, Blue), Not(Dead)]);
    await runFrames(world, 2);
    expect(ids.map((eid) => Count[eid])).toEqual([12, 12, 10, 10]);
  });

  test.each([true, false])(
    'outlasts a tag that is added and removed within a frame (with a query between: %s)',
    async (queries) => {
      const world = createGpuWorld();
      const [Count, Dead] = [[], {}];
      addCounters(world, Count, [Not(Dead)]);
      const eid = spawn(world, [Count, 0]);
      tesseraSystem(world);
      addComponent(world, eid, Dead);
      if (queries) query(world, [Count]);
      removeComponent(world, eid, Dead);
      await runFrames(world);
      expect(Count[eid]).toBe(2);
    },
  );

  test('ends and begins again over frames in which the game runs no query', async () => {
    const world = createGpuWorld();
    const [Count, Dead] = [[], {}];
    addCounters(world, Count, [Not(Dead)]);
    const eid = spawn(world, [Count, 0]);
    await runFrames(world);
    addComponent(world, eid, Dead);
    stageSystem(mirrorSystem(world));
    Count[eid] = 100;
    removeComponent(world, eid, Dead);
    await settle(stageSystem(mirrorSystem(world)));
    expect(Count[eid]).toBe(101);
  });

  test('starts afresh when a component is taken away and given again within a frame', async () => {
    const world = createGpuWorld();
    const Count = [];
    addCounters(world, Count);
    const eid = spawn(world, [Count, 0]);
    tesseraSystem(world);
    removeComponent(world, eid, Count);
    addComponent(world, eid, Count);
    Count[eid] = 100;
    await runFrames(world);
    expect(Count[eid]).toBe(101);
  });

  test('takes in ids above 100,000', async () => {
    const world = createGpuWorld();
    const Count = new Uint32Array(120_000);
    addCounters(world, Count);
    for (let k = 0; k < 110_000; k++) addEntity(world);
    const eid = spawn(world, [Count, 4]);
    await runFrames(world);
    expect([eid, Count[eid]]).toEqual([110_001, 5]);
  });

  test('indexes versioned ids by their slot, and shows stages the whole id', async () => {
    const index = createEntityIndex(withVersioning(8));
    const world = createGpuWorld(createWorld(index));
    const Seen = new Int32Array(4);
    const particles = createParticles(world, { simulate: { seen: Seen }, readBack: ['seen'] });
    addStage(world, { name: 'see', particles, writes: ['seen'], wgsl: 'me.seen = bitcast<i32>(me.entity);' });
    for (const recyclings of [1, 200]) {
      for (let k = 0; k < recyclings; k++) removeEntity(world, addEntity(world));
      const eid = spawn(world, [Seen]);
      await runFrames(world);
      expect([getId(index, eid), Seen[1]]).toEqual([1, eid]);
      removeEntity(world, eid);
    }
  });

  test('takes in what is made from a prefab, and never the prefab itself', async () => {
    const world = createGpuWorld();
    const [Count, Dead] = [[], {}];
    addCounters(world, Count, [Not(Dead)]);
    const prefab = addPrefab(world);
    for (const component of [Count, Dead]) addComponent(world, prefab, component);
    removeComponent(world, prefab, Dead);
    const instance = spawn(world, [IsA(prefab)]);
    Count[prefab] = Count[instance] = 5;
    await runFrames(world);
    expect([Count[prefab], Count[instance]]).toEqual([5, 6]);
  });

  test('of two worlds on one device is kept apart', async () => {
    const games = [10, 20].map((start) => {
      const [world, Count] = [createGpuWorld(), []];
      addCounters(world, Count);
      return { world, Count, eid: spawn(world, [Count, start]) };
    });
    for (const system of [poseSystem, mirrorSystem, stageSystem]) for (const { world } of games) system(world);
    await Promise.all(games.map(({ world }) => settle(world)));
    expect(games.map(({ Count, eid }) => Count[eid])).toEqual([11, 21]);
  });
});

describe('sets that share a component', () => {
  test("an entity that changes sets in mid-flight keeps the GPU's place and speed", async () => {
    const world = createGpuWorld();
    const [Place, Speed, Landed] = [[], [], {}];
    for (const [terms, readBack, wgsl] of [
      [[Not(Landed)], [], 'me.speed += 1; me.place += me.speed;'],
      [[Landed], ['place', 'speed'], 'me.place += me.speed;'],
    ]) {
      const particles = createParticles(world, { simulate: { place: Place, speed: Speed }, readBack, with: terms });
      addStage(world, { name: 'fly', particles, writes: ['place', 'speed'], wgsl });
    }
    const eid = spawn(world, [Place, 0], [Speed, 0]);
    await runFrames(world, 3);
    addComponent(world, eid, Landed);
    await runFrames(world);
    expect([Place[eid], Speed[eid]]).toEqual([9, 3]);
  });

  test("one that mirrors what another simulates sees the GPU's value, and overwrites nothing", async () => {
    const world = createGpuWorld();
    const [Count, Bird] = [[], {}];
    const birds = createParticles(world, { simulate: { count: Count }, with: [Bird] });
    addStage(world, { name: 'count', particles: birds, writes: ['count'], wgsl: 'me.count += 1;' });
    const { Echo } = addEcho(world, Count, 'f32');
    const [bird, player] = [spawn(world, [Count, 0], [Bird], [Echo]), spawn(world, [Count, 50], [Echo])];
    await runFrames(world, 3);
    expect([Echo[bird], Echo[player], Count[bird]]).toEqual([3, 50, 0]);
  });
});

test('a marked attribute goes up when an entity joins, and then only when the game says so', async () => {
  const world = createGpuWorld();
  const Team = new Uint8Array(8);
  const { Echo, particles } = addEcho(world, Team, 'u32', { mirrorWhenMarked: ['source'] });
  const ids = [1, 2, 3].map((team) => spawn(world, [Team, team], [Echo]));
  const seenAfter = async (change) => {
    change();
    await runFrames(world);
    return ids.map((eid) => Echo[eid]);
  };
  expect(await seenAfter(() => {})).toEqual([1, 2, 3]);
  expect(await seenAfter(() => Team.fill(9))).toEqual([1, 2, 3]);
  expect(await seenAfter(() => markChanged(world, particles, 'source', [ids[1]]))).toEqual([1, 9, 3]);
  expect(await seenAfter(() => markChanged(world, particles, 'source'))).toEqual([9, 9, 9]);
});

test('the systems go in a pipe, and the mirror takes the values as they are when it runs', async () => {
  const world = createGpuWorld();
  const Source = [];
  const { Echo } = addEcho(world, Source, 'f32');
  const eid = spawn(world, [Source, 1], [Echo]);
  const setTo = (value) => (same) => {
    Source[eid] = value;
    return same;
  };
  expect(pipe(poseSystem, setTo(2), mirrorSystem, setTo(3), stageSystem, readBackSystem)(world)).toBe(world);
  expect(Echo[eid]).toBe(0);
  await settle(world);
  expect(Echo[eid]).toBe(2);
});
