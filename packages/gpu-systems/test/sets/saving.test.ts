import { query } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addStage,
  addToAttribute,
  createAttribute,
  createParticles,
  onError,
  readBackAll,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, randomPoints, read, spawn } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

function createGame() {
  const world = createGpuWorld();
  const components = [createAttribute('vec3f', 128), createAttribute('vec2u', 128)];
  const particles = createParticles(world, { simulate: { position: components[0], bits: components[1] } });
  const wgsl = 'me.position = sin(me.position.yzx * 3.1); me.bits = me.bits.yx * 2654435761u + 1u;';
  addStage(world, { name: 'stir', particles, writes: ['position', 'bits'], wgsl });
  const play = async () => {
    for (let frame = 0; frame < 5; frame++) tesseraSystem(world);
    await readBackAll(world);
    return [...query(world, components)].map((eid) => components.flatMap((component) => read(component, eid))).sort();
  };
  return { world, components, play };
}

test("a world saved by bitecs's serializer goes on, once loaded, with the same bits", async () => {
  const [saved, loaded] = [createGame(), createGame()];
  for (const [k, point] of randomPoints(1, 100, 2).entries())
    spawn(saved.world, [saved.components[0], point], [saved.components[1], [k, 7]]);
  const atSave = await saved.play();
  createSnapshotDeserializer(
    loaded.world,
    loaded.components,
  )(createSnapshotSerializer(saved.world, saved.components)());
  const later = await saved.play();
  expect([later.length, later]).not.toEqual([100, atSave]);
  expect(await loaded.play()).toEqual(later);
});

test('saving takes in a knock-back since the last frame, and is not put off by an earlier error', async () => {
  const world = createGpuWorld();
  const errors = [];
  onError(world, (error) => errors.push(error));
  const { particles, ids, values } = createCloud(world, [[1, 0, 0]]);
  addStage(world, { name: 'broken', particles, wgsl: 'oops();' });
  tesseraSystem(world);
  addToAttribute(world, particles, ids[0], 'position', [2, 0, 0]);
  await readBackAll(world);
  expect([values('position'), errors.length]).toEqual([[[3, 0, 0]], 1]);
});
