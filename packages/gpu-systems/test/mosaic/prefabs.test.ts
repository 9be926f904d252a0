import { addComponent, addEntity, addPrefab, IsA } from 'bitecs';
import {
  addMosaic,
  addSocket,
  createAttribute,
  createParticles,
  getComponents,
  onError,
  setPose,
  tesseraSystem,
} from 'tessera-ecs';
import { bindObject, fitMosaic } from 'tessera-ecs/three';
import { Mesh, SphereGeometry } from 'three/webgpu';
import { expect, test } from 'vitest';
import { largestGap, noise } from './pictures.ts';
import { createStudio } from './studio.ts';

const picture = noise(64, 48);
const LOOK = { radius: 0.7, block: 4 };

/** What a world shows in which `build` has been done to a prefab, and one in which it has been done to the entity. */
async function drawBothWays(build, finish) {
  const [inherited, direct] = [createStudio(picture), createStudio(picture)];
  const prefab = addPrefab(inherited.world);
  build(inherited.world, prefab);
  expect(largestGap(await inherited.draw(), picture)).toBe(0);
  finish(inherited.world, addEntity(inherited.world, IsA(prefab)));
  const eid = addEntity(direct.world);
  finish(direct.world, eid);
  build(direct.world, eid);
  const expected = await direct.draw();
  expect([largestGap(await inherited.draw(), expected), largestGap(expected, picture) > 50]).toEqual([0, true]);
}

const place = (world, eid) => setPose(world, eid, { position: [2, 0, -5] });

test('an instance of a prefab that has a mosaic is covered, and the prefab is not', () =>
  drawBothWays((world, eid) => addMosaic(world, eid, LOOK), place));

test("so is the capsule between two of the prefab's sockets", () =>
  drawBothWays((world, eid) => {
    const [top, foot] = [2, -2].map((y) => addSocket(world, eid, { ...getComponents(world).Pose, offset: [0, y, 0] }));
    addMosaic(world, top, { ...LOOK, to: foot });
  }, place));

test("a fitted mosaic is fitted to the instance's own object", () =>
  drawBothWays(
    (world, eid) => fitMosaic(world, eid, { block: 4 }),
    (world, eid) => bindObject(world, eid, new Mesh(new SphereGeometry(1).translate(2, 0, -5))),
  ));

test("a prefab's socket on a set rides each instance's particle", async () => {
  const [inherited, direct] = [createStudio(picture), createStudio(picture)];
  const { world } = inherited;
  const Position = createAttribute('vec3f', 8);
  const particles = createParticles(world, { simulate: { position: Position } });
  const prefab = addPrefab(world);
  addMosaic(world, addSocket(world, prefab, { particles }), LOOK);
  addComponent(world, prefab, Position);
  const instance = addEntity(world, IsA(prefab));
  [Position.x[instance], Position.z[instance]] = [2, -5];
  tesseraSystem(world);
  Position.x[instance] = -2;
  direct.add([2, 0, -5], LOOK);
  expect(largestGap(await inherited.draw(), await direct.draw())).toBe(0);
});

test('a Mosaic component without its options is reported by the pass, after the frame has been submitted', async () => {
  const { world, place, submit, draw } = createStudio(picture);
  const errors = [];
  onError(world, ({ message }) => errors.push(message));
  addComponent(world, place([0, 0, -5]), getComponents(world).Mosaic);
  submit();
  expect(errors).toEqual([]);
  await draw().catch(() => {});
  expect(errors).toEqual([expect.stringMatching(/has the Mosaic component without its options.*addMosaic/)]);
});
