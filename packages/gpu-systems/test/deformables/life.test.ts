import { addComponent, addEntity, addPrefab, IsA, removeEntity } from 'bitecs';
import {
  addCloth,
  addRope,
  addStage,
  attachDevice,
  disposeWorld,
  findPoints,
  findTotals,
  getComponents,
  getPoints,
  onError,
  setCloth,
  setPose,
  setRope,
  warmUp,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { expectClose } from '../ready-made/support.ts';
import { trackBuffers } from '../support/buffers.ts';
import { countCreated } from '../support/device.ts';
import { createWatchedWorld, newDevice } from '../support/watched.ts';
import { CURTAIN, createStage, FLAG, line, range, TOP } from './support.ts';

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
    () => {
      getComponents(world).Pose.position.x[broken] = Number.NaN;
    },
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
  const buffers = trackBuffers(other);
  attachDevice(world, other);
  expect(await look(1, cloth)).toEqual([start]);
  disposeWorld(world);
  expect(buffers.count()).toBe(0);
});
