import { addComponent, hasComponent, Not, removeComponent, removeEntity } from 'bitecs';
import fc from 'fast-check';
import {
  addStage,
  addToAttribute,
  createParticles,
  pushAttributes,
  readBackAll,
  readBackSystem,
  requestReadBack,
  settle,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { runFrames, spawn } from '../support/cloud.ts';
import { createGpuWorld, device } from '../support/device.ts';

/** Entities whose `a` rises by 1 and whose `b` rises by 10 each frame. */
function createCounters(count, options = { readBack: ['a', 'b'] }) {
  const world = createGpuWorld();
  const [A, B] = [new Float32Array(256), new Int32Array(256)];
  const particles = createParticles(world, { simulate: { a: A, b: B }, ...options });
  addStage(world, { name: 'count', particles, writes: ['a', 'b'], wgsl: 'me.a += 1; me.b += 10;' });
  const ids = Array.from({ length: count }, () => spawn(world, [A, 0], [B, 0]));
  return { world, particles, A, B, ids };
}

/** Lets the GPU finish and the maps resolve, and writes to no component. */
async function letArrive() {
  await device.queue.onSubmittedWorkDone();
  await new Promise((resolve) => setTimeout(resolve, 2));
}

test('only readBackSystem writes what has arrived into the components', async () => {
  const { world, A, ids } = createCounters(1);
  tesseraSystem(world);
  for (let tries = 0; tries < 1000 && A[ids[0]] === 0; tries++) {
    await letArrive();
    expect(A[ids[0]]).toBe(0);
    readBackSystem(world);
  }
  expect(A[ids[0]]).toBe(1);
});

test('a read-back that is under way does not land on a recycled entity', async () => {
  const { world, A, B, ids } = createCounters(100);
  tesseraSystem(world);
  removeEntity(world, ids[40]);
  expect(spawn(world, [A, 500], [B, 500])).toBe(ids[40]);
  await settle(world);
  expect([A[ids[39]], A[ids[40]], B[ids[40]]]).toEqual([1, 500, 500]);
  await runFrames(world);
  expect([A[ids[39]], A[ids[40]]]).toEqual([2, 501]);
});

test('a push takes its values at the call, and a read-back under way undoes only what was not pushed', async () => {
  const { world, particles, A, B, ids } = createCounters(1);
  const [eid] = ids;
  tesseraSystem(world);
  A[eid] = 100;
  pushAttributes(world, particles, eid, ['a']);
  await settle(world);
  expect([A[eid], B[eid]]).toEqual([100, 10]);
  A[eid] = -1;
  await runFrames(world);
  expect([A[eid], B[eid]]).toEqual([101, 20]);
});

test('additions and pushes of one frame apply in their order, and not to the next entity with that id', async () => {
  const { world, particles, A, B, ids } = createCounters(3);
  const [added, pushed, removed] = ids;
  tesseraSystem(world);
  for (const eid of ids) addToAttribute(world, particles, eid, 'b', -3);
  addToAttribute(world, particles, added, 'b', -4);
  pushAttributes(world, particles, pushed);
  addToAttribute(world, particles, pushed, 'a', 0.5);
  removeEntity(world, removed);
  spawn(world, [A, 0], [B, 0]);
  await runFrames(world);
  expect(ids.map((eid) => [A[eid], B[eid]])).toEqual([
    [2, 13],
    [1.5, 10],
    [1, 10],
  ]);
});

test('read-back can come every n-th frame', async () => {
  const { world, A, ids } = createCounters(1, { readBack: ['a'], readBackEvery: 3 });
  const seen = [];
  for (let frame = 0; frame < 7; frame++) {
    await runFrames(world);
    seen.push(A[ids[0]]);
  }
  expect(seen).toEqual([1, 1, 1, 4, 4, 4, 7]);
});

test('read-back can come on request, for some entities and attributes or for all', async () => {
  const { world, particles, A, B, ids } = createCounters(2, {});
  const values = () => ids.flatMap((eid) => [A[eid], B[eid]]);
  await runFrames(world);
  expect(values()).toEqual([0, 0, 0, 0]);
  requestReadBack(world, particles, { names: ['b'], entities: [ids[1]] });
  await runFrames(world);
  expect(values()).toEqual([0, 0, 0, 20]);
  await readBackAll(world);
  expect(values()).toEqual([2, 20, 2, 20]);
});

test('random joins, leaves, pushes and late read-backs agree with a plain model', async () => {
  const actions = ['frame', 'frame', 'join', 'remove', 'toggle', 'switch', 'push', 'add', 'arrive', 'settle'];
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(999)), { minLength: 20, maxLength: 50 }),
    async (steps) => {
      const world = createGpuWorld();
      const [Value, Out, Fast] = [new Float32Array(256), {}, {}];
      const sets = [[Not(Out, Fast)], [Not(Out), Fast]].map((terms, isFast) => {
        const particles = createParticles(world, { simulate: { value: Value }, readBack: ['value'], with: terms });
        addStage(world, { name: 'count', particles, writes: ['value'], wgsl: `me.value += ${isFast ? 2 : 1};` });
        return particles;
      });
      // `held` is the GPU's value, and `past` what the component may hold while read-backs are under way.
      const models = new Map();
      const join = (value) => models.set(spawn(world, [Value, value]), { past: [value], edits: [] });
      const isIn = (eid) => !hasComponent(world, eid, Out);
      const setOf = (eid) => sets[Number(hasComponent(world, eid, Fast))];
      const flip = (eid, Tag) => (hasComponent(world, eid, Tag) ? removeComponent : addComponent)(world, eid, Tag);
      const frame = () => {
        for (const [eid, model] of models) {
          const edits = model.edits.splice(0);
          const step = 1 + sets.indexOf(setOf(eid));
          model.held = isIn(eid)
            ? edits.reduce((value, edit) => edit(value), model.held ?? Value[eid]) + step
            : undefined;
          model.past = isIn(eid) ? [...model.past, model.held] : [Value[eid]];
        }
        tesseraSystem(world);
      };
      for (let k = 0; k < 70; k++) join(k);

      for (const [action, number] of steps) {
        const [eid, model] = [...models][number % models.size];
        if (action === 'frame') frame();
        if (action === 'join') join(1000 + number);
        if (action === 'remove' && models.delete(eid)) removeEntity(world, eid);
        if (action === 'toggle') flip(eid, Out);
        if (action === 'switch') flip(eid, Fast);
        if (action === 'push' && isIn(eid)) {
          Value[eid] = -number;
          pushAttributes(world, setOf(eid), eid);
          Object.assign(model, { past: [Value[eid]], edits: [() => -number] });
        }
        if (action === 'add' && isIn(eid)) {
          addToAttribute(world, setOf(eid), eid, 'value', number);
          model.edits.push((value) => value + number);
        }
        if (action === 'arrive') await letArrive().then(() => readBackSystem(world));
        if (action === 'settle') await settle(world);
        expect([...models].filter(([id, { past }]) => !past.includes(Value[id]))).toEqual([]);
      }
      frame();
      await settle(world);
      expect([...models.keys()].map((eid) => Value[eid])).toEqual([...models.values()].map(({ past }) => past.at(-1)));
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
