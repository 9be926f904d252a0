import { addEntity } from 'bitecs';
import {
  addGrid,
  addStage,
  attachDevice,
  findInSphere,
  findTotals,
  mirrorSystem,
  onError,
  poseSystem,
  readBackAll,
  readBackSystem,
  requestReadBack,
  settle,
  stageSystem,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createWatchedWorld, newDevice } from '../support/watched.ts';

/** Three particles at x = 10, 11 and 12, whose y counts the frames. */
async function createRow() {
  const [device, next] = [await newDevice(), await newDevice()];
  const { world, errors } = createWatchedWorld(device);
  const cloud = createCloud(
    world,
    [10, 11, 12].map((x) => [x, 0, 0]),
  );
  const { particles } = cloud;
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  addStage(world, { name: 'rise', particles, writes: ['position'], wgsl: 'me.position.y += 1;' });
  await runFrames(world);
  const ask = () => [
    findTotals(world, particles, 'position'),
    findInSphere(world, { particles, grid, center: [11, 0, 0], radius: 50 }),
  ];
  const along = (axis) => cloud.values('position').map((point) => point[axis]);
  return { device, next, world, errors, cloud, ask, along };
}

const inParts = (world) => readBackSystem(stageSystem(mirrorSystem(poseSystem(world))));

test.each([
  ['tesseraSystem', tesseraSystem],
  ['its four parts', inParts],
])('a device that is attached inside onError keeps the components, under %s', async (_, frame) => {
  const { device, next, world, cloud, ask, along } = await createRow();
  onError(world, () => attachDevice(world, next));
  device.destroy();
  await device.lost;
  const [totals, found] = ask();
  await settle(frame(world)).catch(() => {});
  expect(along(0)).toEqual([10, 11, 12]);
  await settle(frame(world));
  expect([along(0), totals.value.sum[0], found.value.toSorted()]).toEqual([[10, 11, 12], 33, cloud.ids]);
});

test('nothing comes down from a new device before its first mirror', async () => {
  const { next, world, cloud, ask, along } = await createRow();
  requestReadBack(world, cloud.particles);
  const answers = ask();
  attachDevice(world, next);
  await settle(world);
  expect([along(0), answers.map(({ ready }) => ready)]).toEqual([
    [10, 11, 12],
    [false, false],
  ]);
  await runFrames(world);
  expect([along(1), answers[0].value.count, answers[1].value.length]).toEqual([[2, 2, 2], 3, 3]);
});

test('what the old device still sends does not land once the new one has taken over', async () => {
  const { next, world, cloud, along } = await createRow();
  const [settling, saving] = [settle(tesseraSystem(world)), readBackAll(world)];
  attachDevice(world, next);
  cloud.position.y[cloud.ids[0]] = 50;
  mirrorSystem(world);
  await expect(saving).rejects.toThrow(/lost or replaced/);
  await settling;
  expect(along(1)).toEqual([50, 1, 1]);
});
