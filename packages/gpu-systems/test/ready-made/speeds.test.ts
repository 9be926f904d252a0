import { addEntity, Not } from 'bitecs';
import { addCollider, addColliderStage, addMotionStage, addStage, colliderInput, setDelta, setPose } from 'tessera-ecs';
import { test } from 'vitest';
import { createMovers, expectClose } from './support.ts';

test.each([
  ['its true speed with velocity', 3, 3, (axes) => ({ velocity: [3, 0, 0].slice(0, axes) })],
  ['its true speed with velocity', 2, 3, (axes) => ({ velocity: [3, 0, 0].slice(0, axes) })],
  ['the difference between frames without', 3, 7.2, () => ({})],
  ['nothing with teleport', 3, 0, () => ({ teleport: true })],
])('a collider that follows a 60 Hz body at 144 Hz hands on %s, in %iD', async (_, axes, expected, more) => {
  const fit = (...values) => values.slice(0, axes);
  const { world, particles, values, run } = createMovers([fit(0.62, 0, 0)]);
  setDelta(world, 1 / 144);
  const body = addCollider(world, addEntity(world), { shape: { box: fit(1, 9, 9) } });
  addMotionStage(world, { particles });
  addColliderStage(world, { particles, bounce: 0 });
  for (let frame = 0; frame < 24; frame++) {
    setPose(world, body, { position: fit((3 * Math.floor((frame * 60) / 144)) / 60, 0, 0), ...more(axes) });
    await run();
  }
  expectClose(values('velocity'), [fit(expected, 0, 0)]);
});

test("a user's stage sees the surfaces of the colliders that it chooses", async () => {
  const { world, particles, values, run } = createMovers([[3, 0, 0]], {}, { seen: 'vec4f' });
  const Open = {};
  const ball = addCollider(world, addEntity(world), { shape: { sphere: 1 } });
  addCollider(world, addEntity(world, Open), { shape: 'plane' });
  const wgsl =
    'let surface = closestSurface(me.position, 9); me.seen = vec4f(surface.normal * surface.distance, f32(surface.entity));';
  addStage(world, { name: 'feel', particles, colliders: colliderInput([Not(Open)]), writes: ['seen'], wgsl });
  await run();
  expectClose(values('seen'), [[2, 0, 0, ball]]);
});
