import { addEntity, removeEntity } from 'bitecs';
import { addGrid, addStage, takeEvents } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

test('an event whose entity has gone is counted as dropped, or with `keep` outlives it without its id', async () => {
  const world = createGpuWorld();
  const [bullets, foes] = [0, 1].map(() =>
    createCloud(world, [
      [0, 0, 0],
      [5, 0, 0],
      [10, 0, 0],
    ]),
  );
  const type = { other: foes.particles, values: { x: 'f32' } };
  const stage = addStage(world, {
    name: 'strike',
    particles: bullets.particles,
    grid: addGrid(world, addEntity(world), { cellSize: 1 }),
    neighbors: { of: foes.particles, radius: 1 },
    events: { plain: type, kept: { ...type, keep: true } },
    wgsl: 'for (other in neighbors) { emitPlain(other.entity, me.position.x); emitKept(other.entity, me.position.x); }',
  });
  await runFrames(world);
  for (const eid of [bullets.ids[0], foes.ids[1]]) removeEntity(world, eid);
  addEntity(world);
  const [plain, kept] = ['plain', 'kept'].map((name) => takeEvents(world, stage, name));
  const whole = { entity: bullets.ids[2], other: foes.ids[2], x: 10 };
  expect(plain).toEqual({ events: [whole], lost: 0, dropped: 2 });
  expect([kept.dropped, kept.events.toSorted((a, b) => a.x - b.x)]).toEqual([
    0,
    [{ entity: 0, other: foes.ids[0], x: 0 }, { entity: bullets.ids[1], other: 0, x: 5 }, whole],
  ]);
});
