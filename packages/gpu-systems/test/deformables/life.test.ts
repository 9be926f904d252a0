import { addComponent, addEntity, addPrefab, IsA, removeEntity } from 'bitecs';
import {
  addCloth,
  addCollider,
  addRope,
  addSocket,
  addSoftBody,
  addStage,
  attachDevice,
  createPool,
  disposeWorld,
  findPoints,
  findTotals,
  getComponents,
  getPoints,
  onError,
  removeParticles,
  setCloth,
  setDelta,
  setPaused,
  setPose,
  setRope,
  spawnParticles,
  warmUp,
} from 'tessera-ecs';
import { BoxGeometry, SphereGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { soupOf, turnAbout } from '../colliders/support.ts';
import { expectClose, gap, mean } from '../ready-made/support.ts';
import { countCreated, createGpuWorld } from '../support/device.ts';
import { createWatchedWorld, newDevice } from '../support/watched.ts';
import { createStage, line, range, sheet, toPoints } from './support.ts';

const FLAG = sheet(5, 5, (u, v) => [u, 0, v]);
const CURTAIN = sheet(5, 5, (u, v) => [u, -v, 0]);
const TOP = range(5);

function addOneOfEach(world) {
  addCollider(world, addEntity(world), { shape: 'plane' });
  const all = [
    addCloth(world, addEntity(world), { mesh: FLAG, pinned: [0, 4] }),
    addRope(world, addEntity(world), { points: line(10, (t) => [t, 0, 0]) }),
    addSoftBody(world, addEntity(world), { mesh: soupOf(new SphereGeometry(0.3, 7, 5)) }),
  ];
  for (const eid of all) setPose(world, eid, { position: [0, 0.6, 0] });
  return all;
}

/** One particle, which is where the GPU has a socket. */
function createProbe(world, pin) {
  const probe = createPool(world, { capacity: 1, attributes: { position: 'vec3f' } });
  spawnParticles(world, probe, { position: [0, 0, 0] });
  addStage(world, {
    name: 'probe',
    particles: probe,
    poses: { pin },
    writes: ['position'],
    wgsl: 'me.position = pin.position;',
  });
  return probe;
}

test('equal steps give equal bits at 30, 60 and 144 frames a second', async () => {
  const results = [];
  for (const rate of [30, 60, 144]) {
    const { world, look } = createStage();
    setDelta(world, 1 / rate);
    results.push(await look(rate / 2, ...addOneOfEach(world)));
  }
  expect(results[0][0].at(-1)[1]).toBeLessThan(0.1);
  expect(results).toEqual([results[0], results[0], results[0]]);
});

test('left alone, each comes to rest', async () => {
  const { world, look } = createStage();
  const all = addOneOfEach(world);
  const [before, after] = [(await look(480, ...all)).flat(), (await look(6, ...all)).flat()];
  expect(Math.max(...after.map((point, k) => 10 * gap(point, before[k])))).toBeLessThan(0.01);
});

test('a wide cloth moves as one in a workgroup does', async () => {
  const { world, look } = createStage();
  addCollider(world, addEntity(world), { shape: 'plane' });
  const options = { mesh: FLAG, pinned: TOP, wind: [0, 0, 1], substeps: 4, stretch: 1e-4, shear: 1e-4 };
  const both = [false, true].map((selfCollision) => addCloth(world, addEntity(world), { ...options, selfCollision }));
  for (const eid of both) setPose(world, eid, { position: [0, 0.1, 0] });
  const [small, wide] = await look(12, ...both);
  expectClose(small.at(-1)[1], 0.005);
  expectClose(wide, small, 1e-3);
});

test('vertices that are split or sewn are one point, and bending carries across the seam', async () => {
  const { world, look } = createStage();
  const strip = (from, shift) => sheet(2, 4, (u, v) => [from + 0.3 * v, shift, 0.1 * u]);
  const join = (a, b) => ({
    positions: [...a.positions, ...b.positions],
    indices: [...a.indices, ...b.indices.map((k) => k + 8)],
  });
  const common = { pinned: range(4), bend: 0.1, damping: 20, substeps: 32 };
  const all = [
    { mesh: sheet(2, 7, (u, v) => [0.6 * v, 0, 0.1 * u]) },
    { mesh: join(strip(0, 0), strip(0.3, 0)) },
    {
      mesh: join(strip(0, 0), strip(0.3, -0.02)),
      seams: [
        [6, 8],
        [7, 9],
      ],
    },
  ].map((options) => addCloth(world, addEntity(world), { ...common, ...options }));
  const [whole, split, sewn] = await look(40, ...all);
  expect([split[8], sewn[8]]).toEqual([split[6], sewn[6]]);
  // w L⁴ / 8 B
  expectClose(whole.at(-1)[1], -(0.2 * 9.81 * 0.5 ** 4) / 0.8, 0.02);
  expectClose([split.at(-1), sewn.at(-1)], [whole.at(-1), whole.at(-1)], 0.005);
});

test('maxDistance, backstop and keepShape hold it to its animated shape, where they are painted', async () => {
  const { world, look } = createStage();
  const paint = (value, rest) => range(25).map((k) => (k < 20 ? value : rest));
  const all = [
    { maxDistance: 0.1 },
    // The sheet faces up.
    { backstop: 0.2 },
    { keepShape: 0.5 },
    { maxDistance: paint(0, Infinity) },
  ].map((options) => addCloth(world, addEntity(world), { mesh: FLAG, damping: 8, ...options }));
  const falls = (await look(60, ...all)).map((points) => [-points[2][1], -points[22][1]]);
  expectClose(falls, [0.1, 0.1, 0.2, 0.2, 9.81 / 400, 9.81 / 400, 0, 0.25], 0.005);
});

test('a teleport, a move in a pause and a long frame carry it along with its shape and its speed', async () => {
  const { world, look } = createStage();
  const [still, moved] = range(2).map(() => addCloth(world, addEntity(world), { mesh: FLAG, pinned: TOP }));
  await look(10);
  const rotation = turnAbout([0, 1, 0], Math.PI);
  const expectAt = async (x) => {
    const [a, b] = await look(1, still, moved);
    expectClose(
      b,
      a.map((point) => [x - point[0], point[1], -point[2]]),
      1e-3,
    );
    return a;
  };
  setPose(world, moved, { position: [20, 0, 0], rotation, teleport: true });
  const before = await expectAt(20);
  setPaused(world, true);
  setPose(world, moved, { position: [10, 0, 0] });
  expect(await expectAt(10)).toEqual(before);
  setPaused(world, false);
  expect(await expectAt(10)).not.toEqual(before);

  const walker = addCloth(world, addEntity(world), { mesh: CURTAIN, pinned: TOP, damping: 0, maxAcceleration: 0 });
  let z = 0;
  for (const delta of [1 / 60, 1 / 60, 1 / 60, 0.5, 1 / 60]) {
    z += 2 * delta;
    setDelta(world, delta);
    setPose(world, walker, { position: [0, 0, z] });
    expectClose(
      (await look(1, walker))[0].map((point) => point[2]),
      Array(25).fill(z),
      1e-3,
    );
  }
});

test('a socket rides a pin with no lag between steps, and a free point as the GPU has it', async () => {
  const { world, look } = createStage();
  setDelta(world, 1 / 144);
  const cloth = addCloth(world, addEntity(world), { mesh: FLAG, pinned: TOP });
  const [pin, hem] = [4, 24].map((vertex) => addSocket(world, cloth, { vertex }));
  const probe = createProbe(world, pin);
  for (let frame = 1; frame <= 12; frame++) {
    setPose(world, cloth, { position: [0.001 * frame * frame, 0, 0] });
    const totals = findTotals(world, probe, 'position');
    await look(1);
    // Stages run before the cloth, and so see the frame before.
    if (frame > 1) expectClose(totals.value.sum, [1 + 0.001 * (frame - 1) ** 2, 0, 0], 1e-5);
  }
  const [points] = await look(1, cloth);
  await look(1);
  expect(getComponents(world).Pose.position.y[hem]).toBeCloseTo(points[24][1], 5);
  expect(points[24][1]).toBeLessThan(-0.02);
});

test("a stage reads and pushes the points, and cloth recovers from a stage's NaN", async () => {
  const { world, look } = createStage();
  const options = { mesh: FLAG, gravity: [0, 0, 0], damping: 0 };
  const [pushed, spoilt] = range(2).map(() => addCloth(world, addEntity(world), options));
  const wgsl = `
    if (me.owner == ${pushed}u) { me.velocity.y = 3; }
    if (me.owner == ${spoilt}u && me.vertex == 7) { me.position.x = bitcast<f32>(0x7fc00000u + time.frame); }`;
  addStage(world, { name: 'push', particles: getPoints(world), writes: ['position', 'velocity'], wgsl });
  const mass = findTotals(world, getPoints(world), 'mass');
  const [risen, mended] = await look(20, pushed, spoilt);
  expectClose(mean(risen.map(([, y]) => y)), 1);
  expectClose(mended, toPoints(FLAG.positions));
  expectClose([mass.value.count, mass.value.sum], [50, 0.4]);
  expect(() => removeParticles(world, getPoints(world))).toThrow('the solver still uses');
});

test('cloth does not pass a mesh of no thickness or a thin box, and ignores colliders that do not match', async () => {
  const { world, look } = createStage();
  const Solid = {};
  for (const [x, shape] of [
    [0, { mesh: soupOf(new BoxGeometry(3, 1e-9, 3)) }],
    [9, { box: [3, 0.001, 3] }],
  ]) {
    const collider = addCollider(world, addEntity(world), { shape });
    setPose(world, collider, { position: [x, -1, 0] });
    addComponent(world, collider, Solid);
  }
  const all = [
    [0, [Solid]],
    [9, [Solid]],
    [9, [{}]],
  ].map(([x, colliders]) => {
    const eid = addCloth(world, addEntity(world), { mesh: FLAG, gravity: [0, -200, 0], damping: 0, colliders });
    setPose(world, eid, { position: [x, 0, 0] });
    return eid;
  });
  expectClose(
    (await look(10, ...all)).map((points) => points[12][1]),
    [-0.995, -0.995, -2.8],
    0.02,
  );
});

test('it goes on as it was through changes and through the coming and going of others, and a rope lets go', async () => {
  const { world, look } = createStage();
  const [post, alone] = [addEntity(world), createStage()];
  const first = addRope(world, addEntity(world), { points: line(7, (t) => [t, 0, 0]) });
  const rope = addRope(world, addEntity(world), { points: line(5, (t) => [t, 0, 0]), to: post, damping: 8 });
  setPose(world, post, { position: [0.8, 0, 0] });
  const [cloth, twin] = [world, alone.world].map((each) =>
    addCloth(each, addEntity(each), { mesh: FLAG, pinned: TOP }),
  );
  await look(5);
  const unanswered = findPoints(world, first);
  removeEntity(world, first);
  for (const count of [3, 100]) addRope(world, addEntity(world), { points: line(count, (t) => [0, -t, 0]) });
  setCloth(world, cloth, { pinned: [4, 3, 2, 1, 0] });
  const [points, held] = await look(5, cloth, rope);
  expect([points]).toEqual(await alone.look(10, twin));
  expect(unanswered.value).toEqual(new Float32Array(0));
  expectClose(held.at(-1), [0.8, 0, 0]);

  removeEntity(world, post);
  expect((await look(20, rope))[0].at(-1)[1]).toBeLessThan(-0.2);
  setRope(world, rope, { to: cloth });
  expectClose((await look(2, rope))[0].at(-1), [0, 0, 0]);
});

test('a rope between two entities stays with both when one turns or jumps, and is tied and let go with no jerk', async () => {
  const { world, look } = createStage();
  const [post, near] = [addEntity(world), addEntity(world)];
  setPose(world, post, { position: [8, 0, 0] });
  setPose(world, near, { position: [0, 0, 8] });
  const straight = (to) => line(9, (t) => to.map((value) => value * t));
  const addOne = (options) =>
    addRope(world, addEntity(world), { points: straight([8, 0, 0]), to: post, gravity: [0, 0, 0], ...options });
  const [turned, jumped, late, clamped] = [{}, {}, { to: null }, { to: near, pinned: [0, 1] }].map(addOne);
  const short = addOne({ points: straight([4, 0, 0]) });
  const end = addSocket(world, late, { vertex: 8 });
  const probe = createProbe(world, end);
  await look(1);
  setPose(world, turned, { rotation: turnAbout([0, 1, 0], 1) });
  setPose(world, jumped, { rotation: turnAbout([0, 1, 0], 3), teleport: true });
  setRope(world, late, { to: near });
  const all = await look(3, turned, jumped, late, clamped, short);
  expectClose(all.slice(0, 3), [straight([8, 0, 0]), straight([8, 0, 0]), straight([0, 0, 8])], 0.01);
  expectClose(all[3][1], [1, 0, 0]);
  // One that is too short stretches all along.
  expectClose(all[4], straight([8, 0, 0]), 0.55);

  setPose(world, near, { position: [0, 8, 0], teleport: true });
  expectClose(await look(2, late), straight([0, 8, 0]), 0.01);
  setDelta(world, 1 / 144);
  setRope(world, late, { to: null });
  for (let frame = 0; frame < 5; frame++) {
    const drawn = findTotals(world, probe, 'position');
    await look(1);
    expectClose(drawn.value.sum, [0, 8, 0], 0.01);
  }
});

test('a fine mesh far from its origin keeps its points, a rounding splits none, and a back adds no mass', async () => {
  const { world, look } = createStage();
  const { positions, indices } = sheet(5, 5, (u, v) => [2000 + u / 128, 0, v / 128]);
  addCloth(world, addEntity(world), { mesh: { positions, indices } });
  // Shifts on both sides of any cell's border.
  const back = FLAG.positions.map((value, k) => value + (k % 3 === 1 ? 1.25e-6 * k + 1e-6 : 0));
  const front = FLAG.positions.map((value, k) => value + (k % 3 === 1 ? 1.25e-6 * k - 1e-6 : 0));
  const both = [...FLAG.indices, ...FLAG.indices.map((k) => k + 25).reverse()];
  addCloth(world, addEntity(world), { mesh: { positions: [...front, ...back], indices: both } });
  const mass = findTotals(world, getPoints(world), 'mass');
  await look(1);
  expectClose([mass.value.count, mass.value.sum], [50, 0.2]);
});

test('an instance of a prefab is simulated at its own pose, and a pose of NaN is reported and waited out', async () => {
  const { world, errors } = createWatchedWorld();
  const { look } = createStage(world);
  const prefab = addCloth(world, addPrefab(world), { mesh: CURTAIN, pinned: TOP });
  const cloth = addEntity(world);
  addComponent(world, cloth, IsA(prefab));
  setPose(world, cloth, { position: [5, 0, 0] });
  await look(1);
  getComponents(world).Pose.position.x[cloth] = Number.NaN;
  await expect(look(1)).rejects.toThrow('not finite');
  const [points] = await look(3, cloth);
  expectClose(points[24], [6, -1, 0], 0.01);
  expect(errors).toEqual([expect.stringContaining(`The cloth of entity ${cloth} stays where it was`)]);
});

test('one that is removed, replaced or added inside a callback leaves the others as they would be', async () => {
  const calm = createStage();
  const [expected] = await calm.look(7, addCloth(calm.world, addEntity(calm.world), { mesh: FLAG, pinned: TOP }));

  const { world, errors } = createWatchedWorld();
  const { look } = createStage(world);
  const [removed, replaced, broken, kept] = range(4).map(() =>
    addCloth(world, addEntity(world), { mesh: FLAG, pinned: TOP }),
  );
  const added = addEntity(world);
  const calls = [
    () => {},
    () => removeEntity(world, removed),
    () => addRope(world, replaced, { points: [0, 0, 0, 0, -1, 0] }),
    () => addCloth(world, added, { mesh: CURTAIN, pinned: TOP }),
    () => getComponents(world).Pose.position.x.fill(Number.NaN, broken, broken + 1),
  ];
  addStage(world, {
    name: 'meddle',
    particles: getPoints(world),
    writes: ['velocity'],
    wgsl: 'me.velocity += vec3f(0);',
    beforeFrame: () => void calls.shift()?.(),
  });
  onError(world, () => removeEntity(world, broken));

  // A pose that is written within a frame counts from the next.
  await expect(look(6)).rejects.toThrow('not finite');
  const [points, rope, curtain] = await look(1, kept, replaced, added);
  expect(points).toEqual(expected);
  expectClose([rope.at(-1), curtain.at(-1)].flat(), [0, -1, 0, 1, -1, 0], 0.01);
  const totals = findTotals(world, getPoints(world), 'mass');
  await look(1);
  expect([totals.value.count, errors]).toEqual([25 + 2 + 25, [expect.stringContaining(`entity ${broken}`)]]);
});

test('on a new device it starts again from its animated shape, compiles nothing after warmUp, and frees all', async () => {
  const { world, look } = createStage();
  const cloth = addCloth(world, addEntity(world), { mesh: FLAG, pinned: TOP });
  await warmUp(world);
  const [start] = await look(1, cloth);
  expect(await countCreated(() => look(10))).toEqual({});

  const other = await newDevice();
  const [live, { createBuffer }] = [new Set(), other];
  other.createBuffer = (descriptor) => {
    const buffer = createBuffer.call(other, descriptor);
    live.add(buffer);
    return Object.assign(buffer, { destroy: () => live.delete(buffer) });
  };
  attachDevice(world, other);
  expect(await look(1, cloth)).toEqual([start]);
  disposeWorld(world);
  expect([...live].map(({ label }) => label)).toEqual([]);
});

test('bad input is named, and changes nothing', () => {
  const world = createGpuWorld();
  const eid = addEntity(world);
  const { positions, indices } = FLAG;
  const cloth = (options) => () => addCloth(world, eid, { mesh: FLAG, ...options });
  expect(cloth({ mesh: { positions: positions.map((v, k) => (k === 7 ? Number.NaN : v)), indices } })).toThrow(
    'positions[7], of vertex 2, is NaN',
  );
  expect(cloth({ mesh: { positions, indices: [0, 1, 5, 0, 1, 25] } })).toThrow('indices[5], of triangle 1, is 25');
  expect(cloth({ mesh: { positions, indices: [0, 1, 2] } })).toThrow('no triangle with an area');
  expect(cloth({ mesh: { positions: new Float32Array(900_003), indices } })).toThrow('the limit is 300000');
  const fan = range(200_000).flatMap((k) => (k === 0 ? [0, 0, 0] : [Math.cos(k), Math.sin(k), k / 1e5]));
  const blades = range(199_998).flatMap((k) => [0, k + 1, k + 2]);
  expect(cloth({ mesh: { positions: fan, indices: blades } })).toThrow('too many triangles meet at vertex 0');
  expect(cloth({ pinned: [25] })).toThrow('pinned[0] is 25. Give a vertex from 0 to 24');
  expect(cloth({ seams: [1, 2, 3] })).toThrow('in pairs');
  expect(cloth({ keepShape: [1, 0] })).toThrow('one for each of the 25 vertices');
  expect(cloth({ backstop: range(25).map((k) => 3 - k) })).toThrow('backstop of vertex 4 is -1');
  expect(() => addSoftBody(world, eid, { mesh: FLAG })).toThrow('is open at the edge from vertex 0 to vertex 5');
  expect(() => addRope(world, eid, { points: [0, 0, 0, 1, 0, 0, 1, 0, 0] })).toThrow('vertex 2 lies on vertex 1');
  expect(() => findPoints(world, eid)).toThrow('is no cloth, rope or soft body');
  cloth({})();
  expect(() => setRope(world, eid, {})).toThrow('is no rope. It is a cloth.');
  expect(() => addSocket(world, eid, { vertex: 25 })).toThrow('addSocket: vertex is 25');
});
