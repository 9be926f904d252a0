import { addComponent, addEntity } from 'bitecs';
import {
  addCloth,
  addCollider,
  addRope,
  addSocket,
  addSoftBody,
  addStage,
  createPool,
  findTotals,
  getComponents,
  getPoints,
  removeParticles,
  setDelta,
  setPaused,
  setPose,
  setRope,
  spawnParticles,
} from 'tessera-ecs';
import { BoxGeometry, SphereGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { soupOf, turnAbout } from '../colliders/support.ts';
import { expectClose, gap, mean } from '../ready-made/support.ts';
import { CURTAIN, createStage, FLAG, line, range, TOP, toPoints } from './support.ts';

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
