import { addEntity } from 'bitecs';
import { addGrid, addStage, createParticles } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

test.each([
  [{ writes: ['team'] }, /^Stage "steer" writes "team", which the game owns. Move it from `mirror` to `simulate`/],
  [{ writes: ['postion'] }, /writes names "postion", which is no attribute of set "birds". The nearest are "position"/],
  [
    { wgsl: '\nme.postion.x = 1;' },
    /line 2 of `wgsl`: "postion" is no attribute of set "birds". The nearest are "position"/,
  ],
  [{ wgsl: 'for (other in neighbors) { let t = other.tem; }' }, /"tem" is no attribute.*"team"/],
  [{ wgsl: 'for (other in prey) {}' }, /no search "prey".*"neighbors"/],
  [{ wgsl: 'for (let other of neighbors) {}' }, /write a search as `for \(other in neighbors\)/],
  [{ wgsl: '} fn escape() {' }, /line 1 of `wgsl`: this \} closes nothing/],
  [{ wgsl: 'kill();' }, /holds entities, which the game removes/],
  [{ wgsl: 'let c = cellOf(me.position);', grid: undefined, neighbors: undefined }, /cellOf needs a grid/],
  [{ wgsl: undefined }, /`wgsl` is undefined. Give a string/],
  [{ grid: undefined }, /searches, and has no grid/],
  [{ grid: 99 }, /grid is 99, which is no grid/],
  [{ particles: 'birds' }, /particles is "birds". Give what createParticles/],
  [{ neighbors: { radius: 1, of: {} } }, /of is an object. Give what createParticles/],
  [{ neighbors: { radius: 1, reach: 'cell' } }, /exactly one of radius and reach/],
  [{ neighbors: { reach: 'near' } }, /reach is "near". Choose among/],
  ...[-1, Number.NaN, Infinity].map((radius) => [{ neighbors: { radius } }, /radius is .*finite number of 0 or more/]),
  [{ params: { pull: 'much' } }, /parameter "pull" is "much"/],
  [{ params: { 'a: f32 }': 1 } }, /which WGSL cannot use/],
  ...['fn floor(x: vec3f) -> vec3f { return x; }', 'const min = 0;', 'var<private> sqrt: f32;', 'alias u32 = i32;'].map(
    (code) => [{ functions: `fn f() { let max = 1; }\n${code}` }, /line 2 of `functions`: "\w+" is built into WGSL/],
  ),
  [{ inputs: { clamp: { type: 'array<f32>' } } }, /input "clamp" has a name that is taken/],
  [{ events: { hit: { capacity: 2 ** 26 } } }, /needs \d+ bytes for event "hit"/],
  [{ name: undefined }, /name is undefined/],
  [{ neighbours: {} }, /no option "neighbours".*"neighbors"/],
])('addStage refuses options %#, and adds nothing', async (options, message) => {
  const world = createGpuWorld();
  const [Position, Team] = [{ x: [], y: [], z: [] }, []];
  const particles = createParticles(world, {
    name: 'birds',
    simulate: { position: Position },
    mirror: { team: Team },
    readBack: ['position'],
  });
  const eid = spawn(world, [Position, [0, 0, 0]], [Team]);
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const good = {
    name: 'steer',
    particles,
    grid,
    neighbors: { radius: 1 },
    writes: ['position'],
    wgsl: 'me.position.x = 1;',
  };
  expect(() => addStage(world, { ...good, ...options })).toThrow(message);
  await runFrames(world);
  expect(Position.x[eid]).toBe(0);
});

test('a stage reads as many sets as the device has room for, and one more is refused', async () => {
  const world = createGpuWorld();
  const { particles } = createCloud(world, [[0, 0, 0]]);
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const add = (count) => {
    const reads = Object.fromEntries(Array.from({ length: count }, (_, k) => [`set${k}`, particles]));
    addStage(world, { name: 'look', particles, grid, params: { a: 1 }, reads, wgsl: '' });
  };
  add(7);
  await runFrames(world);
  expect(() => add(8)).toThrow(/8 `reads` and uniform inputs.*room for 7/);
});
