import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs';
import {
  addStage,
  addToAttribute,
  createParticles,
  createPool,
  findTotals,
  markChanged,
  pushAll,
  pushAttributes,
  readBackAll,
  requestReadBack,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { describe, expect, test } from 'vitest';
import { createCloud, runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

/** Two sets that share `Heat`, and an entity in the first. */
async function createTwoSets() {
  const world = createGpuWorld();
  const [Heat, Hot, Cold] = [new Float32Array(16), {}, {}];
  const [hot] = [Hot, Cold].map((Tag) =>
    createParticles(world, { simulate: { heat: Heat }, readBack: ['heat'], with: [Tag] }),
  );
  const eid = spawn(world, [Heat, 1], [Hot]);
  await runFrames(world);
  const push = (value) => {
    Heat[eid] = value;
    pushAttributes(world, hot, eid);
  };
  const regain = (component, value, other = component) => {
    removeComponent(world, eid, component);
    addComponent(world, eid, other);
    Heat[eid] = value;
  };
  const add = (delta) => addToAttribute(world, hot, eid, 'heat', delta);
  return { world, Heat, Hot, Cold, push, regain, add, heat: () => runFrames(world).then(() => Heat[eid]) };
}

describe('an entity that loses a component and gets it back', () => {
  test.each([
    ['a push before', 7, ({ push, regain, Heat }) => [push(100), regain(Heat, 7)]],
    ['a push before it lost its tag', 7, ({ push, regain, Hot }) => [push(100), regain(Hot, 7)]],
    ['an addition before, and one after', 9, ({ add, regain, Heat }) => [add(100), regain(Heat, 7), add(2)]],
    ['a push after', 3, ({ push, regain, Heat }) => [push(100), regain(Heat, 7), push(3)]],
    ['a move to another set', 7, ({ regain, Heat, Hot, Cold }) => [regain(Heat, 7), regain(Hot, 7, Cold)]],
  ])('starts afresh, with %s', async (_, expected, change) => {
    const sets = await createTwoSets();
    change(sets);
    expect(await sets.heat()).toBe(expected);
  });

  test('is not one that only moves to another set, which takes its pushes along', async () => {
    const { push, add, regain, Hot, Cold, heat } = await createTwoSets();
    push(100);
    add(5);
    regain(Hot, 7, Cold);
    expect(await heat()).toBe(105);
  });
});

test('markChanged and requestReadBack take a bare id', async () => {
  const world = createGpuWorld();
  const [Team, Seen] = [new Uint32Array(8), new Uint32Array(8)];
  const particles = createParticles(world, {
    simulate: { seen: Seen },
    mirror: { team: Team },
    mirrorWhenMarked: ['team'],
  });
  addStage(world, { name: 'look', particles, writes: ['seen'], wgsl: 'me.seen = me.team + 10u;' });
  const ids = [0, 1, 2].map(() => spawn(world, [Team], [Seen]));
  await runFrames(world);
  Team.fill(5);
  markChanged(world, particles, 'team', ids[0]);
  for (const entities of ids.slice(0, 2)) requestReadBack(world, particles, { entities });
  await runFrames(world);
  expect(ids.map((eid) => Seen[eid])).toEqual([15, 10, 0]);
});

test('a read-back that was asked for one entity does not land on the next with its id', async () => {
  const world = createGpuWorld();
  const Heat = new Float32Array(8);
  const particles = createParticles(world, { simulate: { heat: Heat } });
  addStage(world, { name: 'warm', particles, writes: ['heat'], wgsl: 'me.heat += 1;' });
  const first = spawn(world, [Heat]);
  requestReadBack(world, particles, { entities: first });
  removeEntity(world, first);
  const second = spawn(world, [Heat, 7]);
  await runFrames(world);
  expect([second, Heat[second]]).toEqual([first, 7]);
});

describe('settle leaves a question for its frame', () => {
  test.each([
    ['before the first', 0, 3, () => {}],
    ['after a join', 1, 13, ({ cloud }) => cloud.add([10, 0, 0])],
    ['after a leave', 1, 2, ({ world, cloud }) => removeEntity(world, cloud.ids[0])],
    [
      'after a push',
      1,
      30,
      ({ cloud }) =>
        cloud.moveTo([
          [10, 0, 0],
          [20, 0, 0],
        ]),
    ],
  ])('%s', async (_, frames, sum, change) => {
    const world = createGpuWorld();
    const cloud = createCloud(world, [
      [1, 0, 0],
      [2, 0, 0],
    ]);
    await runFrames(world, frames);
    change({ world, cloud });
    const answer = findTotals(world, cloud.particles, 'position');
    await settle(world);
    expect(answer.ready).toBe(false);
    await runFrames(world);
    expect(answer.value.sum[0]).toBe(sum);
  });

  test('after a spawn', async () => {
    const world = createGpuWorld();
    const pool = createPool(world, { capacity: 4, attributes: { heat: 'f32' } });
    await runFrames(world);
    spawnParticles(world, pool, { heat: [4] });
    const answer = findTotals(world, pool, 'heat');
    await settle(world);
    expect(answer.ready).toBe(false);
    await runFrames(world);
    expect(answer.value.sum).toEqual([4]);
  });

  test('but answers one with nothing waiting, from the mirrored components as they are', async () => {
    const world = createGpuWorld();
    const Heat = new Float32Array(8);
    const particles = createParticles(world, { mirror: { heat: Heat } });
    const eid = spawn(world, [Heat, 1]);
    await runFrames(world);
    Heat[eid] = 6;
    const answer = findTotals(world, particles, 'heat');
    await settle(world);
    expect(answer.value.sum).toEqual([6]);
  });
});

describe('pushAll', () => {
  test('loads a save into a live world, past the read-backs under way and the pushes before it', async () => {
    const world = createGpuWorld();
    const cloud = createCloud(
      world,
      Array.from({ length: 70 }, (_, k) => [k, 0, 0]),
    );
    const { particles, position, ids } = cloud;
    addStage(world, { name: 'rise', particles, writes: ['position'], wgsl: 'me.position.y += 1;' });
    await readBackAll(tesseraSystem(world));
    const save = position.y.slice();
    tesseraSystem(tesseraSystem(world));
    addToAttribute(world, particles, ids[0], 'position', [0, 100, 0]);

    position.y.set(save);
    pushAll(world);
    addToAttribute(world, particles, ids[1], 'position', [0, 10, 0]);
    await settle(world);
    expect(position.y).toEqual(save);
    position.y.fill(-5);
    const late = cloud.add([0, 40, 0]);
    await runFrames(world);
    expect([...ids, late].map((eid) => position.y[eid])).toEqual([2, 12, ...Array(68).fill(2), 41]);
  });

  test('sends the attributes that go up when marked, and leaves those without a component', async () => {
    const world = createGpuWorld();
    const Team = new Uint32Array(8);
    const particles = createParticles(world, {
      simulate: { age: 'u32' },
      mirror: { team: Team },
      mirrorWhenMarked: ['team'],
    });
    addStage(world, { name: 'age', particles, writes: ['age'], wgsl: 'me.age++;' });
    const eid = addEntity(world, Team);
    await runFrames(world);
    Team[eid] = 9;
    pushAll(world);
    const answers = ['team', 'age'].map((name) => findTotals(world, particles, name));
    await runFrames(world);
    expect(answers.map(({ value }) => value.sum[0])).toEqual([9, 2]);
  });
});
