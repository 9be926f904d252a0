import { addComponent, addEntity, hasComponent, Not, Or, removeComponent, removeEntity } from 'bitecs';
import { addStage, createParticles, findTotals, markChanged, removeParticles, tesseraSystem } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { seededRandom } from '../support/random.ts';

const createTags = (count) => Array.from({ length: count }, () => ({}));

test.each([3, 12])('%i sets that share components match a plain model through random changes', async (count) => {
  const [world, random] = [createGpuWorld(), seededRandom(count)];
  const pick = (list) => list[Math.floor(random() * list.length)];
  const [Age, Team, Rank, Asleep, tags] = [[], [], [], {}, createTags(count)];
  const sets = tags.map((Tag) =>
    createParticles(world, {
      simulate: { age: Age },
      mirror: { team: Team, rank: Rank },
      mirrorWhenMarked: ['rank'],
      with: [Tag, Not(Asleep)],
    }),
  );
  const either = createParticles(world, { simulate: { one: 'f32' }, with: [Or(tags[0], tags[1])] });
  for (const particles of sets) addStage(world, { name: 'age', particles, writes: ['age'], wgsl: 'me.age += 1;' });

  /** For each entity: its tag, and what the GPU has for it if it was in a set in the last frame. */
  const model = new Map();
  const isMember = (eid) => hasComponent(world, eid, Age) && !hasComponent(world, eid, Asleep);
  const toggle = (eid, component) =>
    (hasComponent(world, eid, component) ? removeComponent : addComponent)(world, eid, component);
  const create = () => {
    const tag = pick(tags);
    const eid = addEntity(world, tag, Age, Team, Rank);
    [Age[eid], Team[eid], Rank[eid]] = [100, 1, 1];
    model.set(eid, { tag });
  };
  const changes = [
    (eid) => {
      removeEntity(world, eid);
      model.delete(eid);
      create();
    },
    (eid, state) => {
      removeComponent(world, eid, state.tag);
      if (random() < 0.3) {
        for (const _ of 'ab') toggle(eid, Age);
        state.age = undefined;
      }
      state.tag = pick(tags);
      state.hasMoved = true;
      addComponent(world, eid, state.tag);
    },
    (eid, state) => {
      toggle(eid, Age);
      state.age = undefined;
    },
    (eid) => toggle(eid, Asleep),
    (eid) => Team[eid]++,
    (eid, { tag }) => {
      if (!isMember(eid)) return;
      Rank[eid]++;
      markChanged(world, sets[tags.indexOf(tag)], 'rank', eid);
    },
  ];
  for (let k = 0; k < 30; k++) create();

  for (let frame = 0; frame < 12; frame++) {
    for (let k = 0; k < 25; k++) pick(changes)(...pick([...model]));
    for (const [eid, state] of model) {
      // One that comes back to the set that it left starts afresh, and one that goes to another takes its value along.
      if (state.hasMoved && state.tag === state.lastTag) state.age = undefined;
      Object.assign(state, { age: isMember(eid) ? (state.age ?? 100) + 1 : undefined, lastTag: state.tag });
      state.hasMoved = false;
    }
    const answers = sets.map((set) => ['age', 'team', 'rank'].map((name) => findTotals(world, set, name)));
    const inEither = findTotals(world, either, 'one');
    await runFrames(world);
    const sumOf = (Tag, value) =>
      [...model].reduce((sum, [eid, state]) => sum + (state.tag === Tag && isMember(eid) ? value(eid, state) : 0), 0);
    const values = [(_, { age }) => age, (eid) => Team[eid], (eid) => Rank[eid]];
    expect(answers.map((row) => row.map(({ value }) => value.sum[0]))).toEqual(
      tags.map((Tag) => values.map((value) => sumOf(Tag, value))),
    );
    expect(inEither.value.count).toBe([...model.values()].filter(({ tag }) => tags.indexOf(tag) < 2).length);
  }
});

test('among many sets, two that simulate one entity are named, and removing one mends it', async () => {
  const [world, Age, tags] = [createGpuWorld(), [], createTags(12)];
  const sets = tags.map((Tag, k) => createParticles(world, { name: `no. ${k}`, simulate: { age: Age }, with: [Tag] }));
  const eid = addEntity(world, Age, tags[9]);
  Age[eid] = 7;
  await runFrames(world);
  addComponent(world, eid, tags[10]);
  expect(() => tesseraSystem(world)).toThrow(/in both set "no. 9" and set "no. 10"/);
  removeParticles(world, sets[9]);
  Age[eid] = 8;
  const totals = findTotals(world, sets[10], 'age');
  await runFrames(world);
  expect(totals.value.sum).toEqual([8]);
});
