import { addEntity, createWorld } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addMotion,
  addStage,
  addStageGroup,
  attachDevice,
  createPool,
  disposeWorld,
  emitBurst,
  findTotals,
  getPoolStats,
  moveStage,
  neighborLists,
  onError,
  removeStage,
  replaceStage,
  setPose,
  settle,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createMovers, expectClose } from '../ready-made/support.ts';
import { runFrames } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';
import { limitMemory } from '../support/memory.ts';
import { createWatchedWorld, newDevice } from '../support/watched.ts';
import { BOX, COUNT, createFlight, MOVE, STEPS } from './flight.ts';

/** A device that says that a binding holds no more than 256 KiB. */
const cramped = new Proxy(device, {
  get(target, name) {
    if (name === 'limits')
      return new Proxy(
        {},
        { get: (_, limit) => (limit === 'maxStorageBufferBindingSize' ? 2 ** 18 : target.limits[limit]) },
      );
    return typeof target[name] === 'function' ? target[name].bind(target) : target[name];
  },
});

const eighths = (most) => (_, random) => Math.floor(random() * most * 8) / 8;

describe('lists that are checked in every substep give what a search of all pairs gives', () => {
  const cases = {
    'for slow particles, whose lists last': { speed: 0.04, skin: 0.3 },
    'for fast ones': {},
    'in two dimensions': { axes: 2, grid: { size: [16, 16], cellSize: 1 } },
    'in an endless grid': { grid: { cellSize: 1 } },
    'in a periodic grid': { grid: { size: [5, 5, 5], cellSize: 1, periodic: true } },
    'in a deterministic grid': { grid: { ...BOX, deterministic: true } },
    'in a grid with a cap that nobody reaches': { grid: { ...BOX, maxPerCell: 50 } },
    'in a box that is hashed, with a cap': { grid: { size: [400, 400, 400], cellSize: 1, maxPerCell: 50 } },
    'where some lists are full': { room: 7, speed: 0.04, skin: 0.3 },
    'with a tag that is carried': { carries: ['tag', 'met'] },
    'for sizes of their own': { radius: 0.001, sizes: eighths(0.6) },
    'among a few that are large': { radius: 0.001, speed: 0.1, sizes: (k) => (k % 50 === 0 ? 2.5 : 0.25) },
    'where those fill the lists of the small': { radius: 0.001, room: 7, sizes: (k) => (k % 20 === 0 ? 2.5 : 0.25) },
    'where too many are large': { radius: 0.001, sizes: (k) => (k < 280 ? 0.625 : 0.125) },
  };
  for (const [name, options] of Object.entries(cases)) {
    test(name, async () => {
      const { run, met, expected, values, at } = createFlight(options);
      await run();
      expect(Math.max(...met())).toBeGreaterThan(0);
      expect(met()).toEqual(expected());
      expect(values('position')).toEqual(at(STEPS));
    });
  }
});

describe('a loop that only adds to `sums` gives the same, though many threads share it for a large particle', () => {
  const large = (every, size, usual = 0.25) => ({ radius: 0.001, sizes: (k) => (k % every === 0 ? size : usual) });
  const cases = {
    'where none has a size': {},
    'among a few that are large': { ...large(50, 2.5), speed: 0.1 },
    'with more rows than threads, and `most`': {
      ...large(100, 2.5, 0.125),
      grid: { ...BOX, cellSize: 0.25 },
      most: 4096,
    },
    'in two dimensions': { ...large(50, 2.5), axes: 2, grid: { size: [16, 16], cellSize: 1 } },
    'in an endless grid, where lists are full': {
      ...large(40, 2.5),
      room: 7,
      grid: { cellSize: 1 },
    },
    'where more are large than there are teams': large(10, 1.5),
    'in a periodic grid': { ...large(50, 1), grid: { size: [5, 5, 5], cellSize: 1, periodic: true } },
    'where too many are large': { radius: 0.001, sizes: (k) => (k < 280 ? 0.625 : 0.125) },
    'where the lists do not fit': { ...large(50, 2.5), room: 1023, on: cramped },
  };
  for (const [name, { on = device, ...options }] of Object.entries(cases)) {
    test(name, async () => {
      const { run, met, expected } = createFlight({
        ...options,
        world: createGpuWorld(createWorld(), on),
        sums: { tags: 'vec2u', count: 'u32' },
        wgsl: `for (other in neighbors) { sums.tags += vec2u(other.tag + 1u); sums.count++; }
          me.met += sums.tags.y - sums.count;`,
      });
      await run();
      expect(Math.max(...met())).toBeGreaterThan(0);
      expect(met()).toEqual(expected());
    });
  }

  test('and one that does more is refused', () => {
    const flightOf = (wgsl) => () => createFlight({ sums: { tags: 'u32' }, wgsl });
    const loop = (body) => `for (other in neighbors) { sums.tags += other.tag; ${body} }`;
    expect(flightOf(`me.met++; ${loop('')}`)).toThrow('has to begin with its loop over `neighbors`');
    for (const [word, body] of Object.entries({
      me: 'me.met++;',
      sums: 'if (sums.tags > 9u) { continue; }',
      break: 'break;',
      return: 'return;',
    })) {
      expect(flightOf(loop(body))).toThrow(`Move this use of \`${word}\` after it.`);
    }
    expect(() => createFlight({ sums: { tags: 'bool' } })).toThrow('the type of the sum "tags"');
  });
});

test('where the lists do not fit in a binding, the search is exact however seldom they are checked', async () => {
  const world = createGpuWorld(createWorld(), cramped);
  const { run, met, expected } = createFlight({ world, every: 100, room: 1023 });
  await run();
  expect(met()).toEqual(expected());
});

test('lists that are out of date lack some pairs, and those that they have are mutual, full or not', async () => {
  const wgsl = 'for (other in neighbors) { me.met += other.tag; emitPair(other.entity); }';
  const found = [];
  for (const room of [63, 7]) {
    const flight = createFlight({ every: 100, room });
    const { world, particles, group, grid } = flight;
    removeStage(world, flight.count);
    const events = { pair: { other: particles, capacity: 1 << 14 } };
    const stage = addStage(world, { name: 'pairs', particles, group, grid, writes: ['met'], events, wgsl });
    await flight.run();
    const pairs = takeEvents(world, stage, 'pair').events;
    const listed = (turn) => pairs.map(({ entity, other }) => turn([entity, other]).join()).sort();
    expect(listed((pair) => pair.reverse())).toEqual(listed((pair) => pair));
    const exact = flight.expected();
    expect(flight.met().filter((sum, k) => sum > exact[k])).toEqual([]);
    expect(flight.met()).not.toEqual(exact);
    found.push(flight.met());
  }
  expect(found[1]).toEqual(found[0]);
});

test('`break` leaves the loop, over a list or over the table', async () => {
  const wgsl = 'for (other in neighbors) { me.met++; break; }';
  const { run, met, expected } = createFlight({ wgsl, room: 7, speed: 0 });
  await run();
  expect(met()).toEqual(expected([0]).map((sum) => (sum > 0 ? STEPS : 0)));
});

test('`continue` goes on to the next, and loops nest', async () => {
  const wgsl = `for (one in neighbors) {
    if (one.tag % 2u == 0u) { continue; }
    for (other in neighbors) { if (other.entity != one.entity) { continue; } me.met += other.tag; }
  }
  for (other in neighbors) { if (other.tag % 2u == 1u) { continue; } me.met += other.tag; }`;
  const { run, met, expected } = createFlight({ wgsl, room: 7, speed: 0 });
  await run();
  expect(met()).toEqual(expected());
});

test('a radius that is a function is asked again for each step, and the grid may turn and move', async () => {
  let radius = 1.001;
  const { world, grid, run, met, expected } = createFlight({ radius: () => radius, speed: 0.1 });
  addMotion(world, grid, { spin: 0.3, velocity: [0.05, 0, 0] });
  await run();
  radius = 0.501;
  await run();
  const [first, second] = [expected([1, 2, 3, 4], 1.001), expected([5, 6, 7, 8], 0.501)];
  expect(met()).toEqual(first.map((sum, k) => sum + second[k]));
});

test('a stage with a search of its own, in the same group, sees where the particles are now', async () => {
  const { world, particles, grid, group, run, met, expected } = createFlight();
  const neighbors = { radius: 0.501 };
  addStage(world, { name: 'exact', particles, group, grid, neighbors, writes: ['met'], wgsl: COUNT });
  await run();
  const near = expected([1, 2, 3, 4], 0.501);
  expect(met()).toEqual(expected().map((sum, k) => sum + near[k]));
});

test('a stage that reads its own set by entity sees it too', async () => {
  const flight = createFlight({ speed: 0.04, skin: 0.3 });
  const wgsl =
    'for (other in neighbors) { if (all(allByEntity(other.entity).position == other.position)) { me.met += other.tag; } }';
  replaceStage(flight.world, flight.count, { reads: { all: flight.particles }, wgsl });
  await flight.run();
  expect(flight.met()).toEqual(flight.expected());
});

test('code that does not compile is reported once, and the old code runs on and loses nothing', async () => {
  const { world, count, run, met, expected, values, at } = createFlight({ more: { writes: ['met', 'position'] } });
  const errors = [];
  onError(world, (error) => errors.push(error.message));
  replaceStage(world, count, { wgsl: `${COUNT}\nlet wrong: u32 = 1.5;` });
  await run().catch(() => {});
  expect(errors).toEqual([expect.stringContaining('line 2 of `wgsl`')]);
  expect([met(), values('position')]).toEqual([expected(), at(STEPS)]);
});

test('a callback that removes the group in the middle of a step keeps what the step has done', async () => {
  const { world, particles, group, run, values, at } = createFlight();
  addStage(world, { name: 'push', particles, group, writes: ['position'], wgsl: MOVE });
  addStage(world, { name: 'stop', particles, group, wgsl: '', beforeFrame: () => removeStage(world, group) });
  await run();
  expect(values('position')).toEqual(at(2));
});

test('lists come back on a new device', async () => {
  const { world, run, met, expected } = createFlight({ speed: 0 });
  await run();
  attachDevice(world, cramped);
  await run();
  expect(met()).toEqual(expected([0]).map((sum) => sum * 2 * STEPS));
  disposeWorld(world);
});

test('in a pool, those that a stage kills are no neighbours in the next substep', async () => {
  const world = createGpuWorld();
  const particles = createPool(world, { capacity: 16, attributes: { position: 'vec2f', met: 'u32' } });
  const emitter = addEmitter(world, addEntity(world), { particles, shape: { lattice: [9, 1, 1], spacing: 1 } });
  setPose(world, emitter, { position: [0, 0, 0] });
  emitBurst(world, emitter, 9);
  const grid = addGrid(world, addEntity(world), { size: [16, 16], cellSize: 2 });
  const lists = neighborLists(world, { particles, grid, radius: 1.5, carries: ['met'] });
  const group = addStageGroup(world, { name: 'erode', repeat: 3, lists });
  const wgsl = 'var met = 0u; for (other in neighbors) { met++; } me.met += met; if (met < 2u) { kill(); }';
  addStage(world, { name: 'ends', particles, group, grid, writes: ['met'], wgsl });
  const events = { left: { values: { x: 'f32', met: 'u32' } } };
  const report = addStage(world, { name: 'report', particles, events, wgsl: 'emitLeft(me.position.x, me.met);' });
  await runFrames(world);
  await settle(world);
  expect(getPoolStats(world, particles).alive).toBe(3);
  const left = takeEvents(world, report, 'left').events.map(({ x, met }) => [x, met]);
  expectClose(
    left.sort(([a], [b]) => a - b),
    [
      [-1, 6],
      [0, 6],
      [1, 6],
    ],
  );
});

test('a full list is sampled with `most`, and the weights add up to the crowd', async () => {
  const { world, particles, run, values } = createMovers(
    Array(600).fill([0.5, 0.5, 0.5]),
    {},
    { met: 'f32', visits: 'f32' },
  );
  const grid = addGrid(world, addEntity(world), BOX);
  const group = addStageGroup(world, {
    name: 'crowd',
    lists: neighborLists(world, { particles, grid, radius: 1, most: 64 }),
  });
  const wgsl = 'for (other in neighbors) { me.met += other.standsFor; me.visits += 1.0; }';
  addStage(world, { name: 'count', particles, group, grid, writes: ['met', 'visits'], wgsl });
  await run();
  expect(Math.max(...values('visits').flat())).toBeLessThanOrEqual(72);
  expectClose(
    values('met')
      .flat()
      .reduce((a, b) => a + b) / 600,
    599,
    60,
  );
});

test('mistakes are refused, with the fix', () => {
  const { world, particles, grid, group, count } = createFlight();
  const lists = (options) => () => neighborLists(world, { particles, grid, radius: 1, ...options });
  expect(lists({ size: 'tag' })).toThrow('size names "tag", which is a u32. Give an f32 attribute.');
  expect(lists({ carries: ['velocty'] })).toThrow('The nearest are');
  expect(lists({ carries: ['velocity', 'tag', 'met', 'size'] })).toThrow('Take some out of `carries`');
  expect(lists({ radius: -1 })).toThrow('radius is -1');
  expect(() => addStageGroup(world, { name: 'g', lists: { particles, grid } })).toThrow('what neighborLists returned');
  expect(() => addStageGroup(createGpuWorld(), { name: 'g', lists: lists({})() })).toThrow('of another world');
  expect(() => addStage(world, { name: 's', particles, group, wgsl: COUNT })).toThrow('Give it that `grid`.');
  const adds = 'for (other in neighbors) { other.met += 1u; }';
  expect(() => addStage(world, { name: 's', particles, group, grid, wgsl: adds })).toThrow('a search with `adds`');
  expect(() => moveStage(world, count, {})).toThrow('there is no search "neighbors"');
});

for (const [what, label] of Object.entries({ lists: /neighbour lists/, planes: /cell order/, table: /the places/ })) {
  test(`with no memory for the ${what}, no particle loses its place`, async () => {
    const own = await newDevice();
    const { world, errors } = createWatchedWorld(own);
    const count = 140_000;
    const particles = createPool(world, { capacity: count, attributes: { position: 'vec2f', met: 'u32' } });
    spawnParticles(world, particles, { position: [1, 1, 2, 1, 6, 1] });
    const grid = addGrid(world, addEntity(world), { size: [16, 16], cellSize: 2 });
    const lists = neighborLists(world, { particles, grid, radius: 1.5, carries: ['met'] });
    const group = addStageGroup(world, { name: 'meet', repeat: 3, lists });
    const wgsl = 'me.met = 0u; for (other in neighbors) { me.met++; }';
    addStage(world, { name: 'count', particles, group, grid, writes: ['met', 'position'], wgsl });
    limitMemory(own, what === 'lists' ? count * 32 : 1 << 20, label);
    for (let frame = 0; frame < 3; frame++) await runFrames(world).catch(() => {});
    const [position, met] = ['position', 'met'].map((name) => findTotals(world, particles, name));
    await runFrames(world).catch(() => {});
    expect(errors).toContainEqual(expect.stringContaining('no memory left'));
    expect(position.value.sum).toEqual([9, 3]);
    if (what === 'lists') expect(met.value.sum).toEqual([2]);
  });
}
