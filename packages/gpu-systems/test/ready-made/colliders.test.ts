import { addComponent, addEntity, removeEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addMotion,
  addMotionStage,
  addSocket,
  addStageGroup,
  getComponents,
  onError,
  setDelta,
  setPose,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createMovers, expectClose } from './support.ts';

/** A quarter turn about z: the shape's x lies along the world's y, and its y along the world's −x. */
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

test('each shape moves a particle to the closest free place, and leaves a free one alone', async () => {
  const { world, particles, run, values, moveTo } = createMovers([
    [0, 0, 0],
    [0, 0, 0],
  ]);
  addColliderStage(world, { particles, radius: 0.1 });
  const capsule = { radius: 0.4, length: 2 };
  const cases = [
    [{ shape: 'plane' }, [12, 3, 4], [9.9, 3, 4], [9, 0, 0]],
    [{ shape: { sphere: 0.9 } }, [10.3, 0.4, 0], [10.6, 0.8, 0], [10, 0, 1.01]],
    [{ shape: { box: [2, 4, 6] } }, [11.5, 0.2, 1], [12.1, 0.2, 1], [10, 1.2, 0]],
    [{ shape: { box: [2, 4, 6] } }, [12.03, 1.04, 0], [12.06, 1.08, 0], [12.08, 1.08, 0]],
    [{ shape: { capsule } }, [10.7, 0, 0.1], [10.7, 0, 0.5], [10, 0.6, 0]],
    [{ shape: { capsule } }, [11.03, 0.04, 0], [11.3, 0.4, 0], [11.6, 0, 0]],
    [{ shape: { box: [2, 4, 6] }, inside: true }, [15, -5, 9], [11.9, -0.9, 2.9], [11, 0, 2]],
    [{ shape: { sphere: 1.1 }, inside: true }, [13, 0, 4], [10.6, 0, 0.8], [10, 0, 0]],
  ];
  for (const [options, start, end, free] of cases) {
    const collider = addCollider(world, addEntity(world), options);
    setPose(world, collider, { position: [10, 0, 0], rotation: QUARTER_TURN });
    moveTo([start, free]);
    await run();
    expectClose(values('position'), [end, free]);
    removeEntity(world, collider);
  }
});

test("a particle bounces with its share of the speed, and loses what Coulomb's law says along the surface", async () => {
  const { world, particles, run, values } = createMovers([[0, -0.1]], { velocity: [[5, -2]] });
  addCollider(world, addEntity(world), { shape: 'plane' });
  addColliderStage(world, { particles, bounce: 0.5, friction: 0.2 });
  await run();
  expectClose(values('velocity'), [5 - 0.2 * 3, 1]);
});

test('a limb on a socket hands its speed to a particle that it would jump over without substeps', async () => {
  const { world, particles, run, values } = createMovers([[1, 0.5, 0]]);
  const Position = { x: [], y: [], z: [] };
  const hero = addEntity(world);
  addComponent(world, hero, Position);
  Position.x[hero] = Position.y[hero] = Position.z[hero] = 0;
  addCollider(world, addSocket(world, hero, { position: Position }), {
    shape: { capsule: { radius: 0.2, length: 2 } },
  });
  const group = addStageGroup(world, { name: 'substeps', substeps: 20 });
  addMotionStage(world, { particles, group });
  addColliderStage(world, { particles, group, bounce: 0 });
  setDelta(world, 0.5);
  await run();
  Position.x[hero] = 2;
  await run();
  expectClose(
    [values('position'), values('velocity')],
    [
      [2.2, 0.5, 0],
      [4, 0, 0],
    ],
  );
});

test('a collider that is added again after a jump moves particles aside, and gives them no speed', async () => {
  const { world, particles, run, values } = createMovers([[10.5, 0]]);
  const ball = addCollider(world, addEntity(world), { shape: { sphere: 1 } });
  addColliderStage(world, { particles });
  await run();
  setPose(world, addCollider(world, ball, { shape: { sphere: 1 } }), { position: [10, 0, 0] });
  await run();
  expectClose([values('position'), values('velocity')], [11, 0, 0, 0]);
});

test('a turning paddle strikes with the speed of the point that touches', async () => {
  const { world, particles, run, values } = createMovers([[2, 0.15]]);
  const paddle = addCollider(world, addEntity(world), { shape: { box: [6, 0.2] } });
  addMotion(world, paddle, { axis: [0, 0, 1], spin: 1 });
  addColliderStage(world, { particles, bounce: 0, friction: 0 });
  await run(2);
  expectClose(values('velocity'), [-2 * Math.sin(2 / 60), 2], 0.01);
});

test('a stage sees only the colliders that it asks for, as systems resize them, and reports a broken one once', async () => {
  const { world, particles, run, values } = createMovers([[0.1, 0]]);
  const [errors, rejections] = [[], []];
  onError(world, (error) => errors.push(error.message));
  const Solid = {};
  const [ball] = [1, 5].map((sphere) => addCollider(world, addEntity(world), { shape: { sphere } }));
  addComponent(world, ball, Solid);
  addColliderStage(world, { particles, name: 'walls', colliders: [Solid] });
  const { radius } = getComponents(world).Collider;
  for (const [size, place] of [
    [1, 1],
    [2, 2],
    [Number.NaN, 2],
    [3, 3],
  ]) {
    radius[ball] = size;
    await run(2).catch((error) => rejections.push(error.message));
    expectClose(values('position'), [place, 0]);
  }
  expect(errors).toEqual([`Stage "walls" leaves out collider ${ball}: its Pose or size is not finite.`]);
  expect(rejections).toEqual(errors);
});
