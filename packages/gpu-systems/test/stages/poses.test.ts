import { addEntity, removeEntity } from 'bitecs';
import {
  addMotion,
  addSocket,
  addStageGroup,
  getComponents,
  replaceStage,
  setDelta,
  setPaused,
  setPose,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { expectClose } from '../ready-made/support.ts';
import { createLog } from './log.ts';

const TYPES = { at: 'vec3f', ahead: 'vec3f', speed: 'vec3f', spin: 'vec3f' };
const COPY =
  'me.at = back.position; me.ahead = back.rotation * vec3f(1, 0, 0); me.speed = back.velocity; me.spin = back.angularVelocity;';

function follow(choose, options = () => ({})) {
  const log = createLog(TYPES);
  const back = choose(log);
  const other = addMotion(log.world, addEntity(log.world), { velocity: [0, 0, 9] });
  const stage = log.add(COPY, { poses: { other, back }, ...options(log.world) });
  const look = async () => {
    await log.valueAfterFrame();
    return Object.fromEntries(Object.keys(TYPES).map((name) => [name, log.cloud.values(name)[0]]));
  };
  return { ...log, back, stage, look };
}

const placed = ({ world }) => addMotion(world, addEntity(world), {});

test("a pose and its speeds are those of each substep's end", async () => {
  const { world, back, stage, look } = follow(
    ({ world }) => addMotion(world, addEntity(world), { velocity: [4, 0, 0], spin: 1 }),
    (world) => ({ group: addStageGroup(world, { name: 'fine', substeps: 4 }) }),
  );
  await look();
  const whole = await look();
  expectClose(Object.values(whole), [
    [8, 0, 0],
    [Math.cos(2), 0, -Math.sin(2)],
    [4, 0, 0],
    [0, 1, 0],
  ]);
  replaceStage(world, stage, { wgsl: `if (time.iteration == 0u) { ${COPY} }` });
  const quarter = await look();
  expectClose(
    [quarter.at, quarter.ahead],
    [
      [9, 0, 0],
      [Math.cos(2.25), 0, -Math.sin(2.25)],
    ],
  );
  expect(getComponents(world).Pose.position.x[back]).toBe(12);
});

test('given speeds hold until a pose is set without them, and a teleport or a move in a pause is no motion', async () => {
  const { world, back, look } = follow(placed);
  const speedsAfter = async (options) => {
    if (options) setPose(world, back, options);
    const { speed, spin } = await look();
    return [speed[0], spin[2]];
  };
  const seen = [
    await speedsAfter({ position: [1, 0], velocity: [3, 0], angularVelocity: [0, 0, 2] }),
    await speedsAfter(),
    await speedsAfter({ position: [6, 0] }),
    await speedsAfter({ position: [100, 0], teleport: true }),
    await speedsAfter({ position: [102, 0] }),
  ];
  setPaused(world, true);
  await speedsAfter({ position: [500, 0] });
  setPaused(world, false);
  seen.push(await speedsAfter(), await speedsAfter());
  expectClose(seen, [
    [3, 2],
    [3, 2],
    [5, 0],
    [0, 0],
    [2, 0],
    [2, 0],
    [0, 0],
  ]);
});

test("a socket on a particle has the GPU's position of this frame, and its speed", async () => {
  const { world, cloud, look } = follow(({ world, cloud, add }) => {
    add('me.position += vec3f(2, 0, -1) * time.delta;', { writes: ['position'] });
    return addSocket(world, cloud.ids[0], { particles: cloud.particles, offset: [0, 5, 0] });
  });
  setDelta(world, 0.5);
  const seen = [await look(), await look(), await look()];
  expectClose(
    seen.map(({ at, speed }) => [at, speed]),
    [
      [
        [1, 5, -0.5],
        [0, 0, 0],
      ],
      [
        [2, 5, -1],
        [2, 0, -1],
      ],
      [
        [3, 5, -1.5],
        [2, 0, -1],
      ],
    ],
  );
  setPose(world, cloud.ids[0], { teleport: true });
  cloud.moveTo([[50, 0, 0]]);
  const { at, speed } = await look();
  expectClose(
    [at, speed],
    [
      [51, 5, -0.5],
      [0, 0, 0],
    ],
  );
});

test('a pose that turns NaN is held, and one whose entity goes stops the stage until it gets another', async () => {
  const { world, back, stage, errors, look } = follow(placed);
  setPose(world, back, { position: [1, 2, 3] });
  await look();
  getComponents(world).Pose.position.x[back] = Number.NaN;
  const held = await look();
  removeEntity(world, back);
  const next = placed({ world });
  const stopped = await look();
  replaceStage(world, stage, { poses: { back: next } });
  expect([held.at, held.speed, stopped.at, (await look()).at]).toEqual([
    [1, 2, 3],
    [0, 0, 0],
    [1, 2, 3],
    [0, 0, 0],
  ]);
  expect(errors).toEqual([
    expect.stringMatching(/keeps its last pose "back"/),
    expect.stringMatching(/its pose "back" has gone/),
  ]);
});
