import { addComponent, addEntity } from 'bitecs';
import {
  addMosaic,
  addSocket,
  addStage,
  createAttribute,
  createParticles,
  getComponents,
  onError,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { largestGap, noise, pixelate } from './pictures.ts';
import { createStudio, ROUNDING, seenThrough } from './studio.ts';

const picture = noise(64, 48);

/** Two particles that a stage moves by `stride` a frame, and that are never read back. */
function createSwarm() {
  const studio = createStudio(picture);
  const { world } = studio;
  const Position = createAttribute('vec3f', 8);
  const particles = createParticles(world, { simulate: { position: Position } });
  const sockets = [2, -2].map((y) => {
    const eid = addEntity(world);
    addComponent(world, eid, Position);
    [Position.x[eid], Position.y[eid], Position.z[eid]] = [-6, y, -5];
    return addSocket(world, eid, { particles, offset: [0, 0.5, 0] });
  });
  const params = { stride: 3 };
  const stage = addStage(world, {
    name: 'move',
    particles,
    writes: ['position'],
    params,
    wgsl: 'me.position.x += params.stride;',
  });
  addMosaic(world, sockets[0], { radius: 0.7, block: 4, to: sockets[1] });
  return { ...studio, stage, sockets };
}

test('a capsule between two particles is where the GPU has them in that frame', async () => {
  const { world, draw } = createSwarm();
  for (const x of [-3, 0, 3]) {
    tesseraSystem(world);
    const drawn = await draw();
    const capsule = { start: [x, 2.5, -5], end: [x, -1.5, -5], radius: 0.7 };
    const near = seenThrough(picture, { ...capsule, radius: 2 });
    expect(largestGap(drawn, pixelate(picture, 4), seenThrough(picture, capsule))).toBeLessThan(ROUNDING);
    expect(largestGap(drawn, picture, (x, y) => !near(x, y))).toBe(0);
  }
});

test('a particle that flies off to infinity covers that very frame, and is reported once', async () => {
  const { world, draw, stage } = createSwarm();
  const errors: Error[] = [];
  onError(world, (error) => errors.push(error));
  stage.params.stride = 3e38;
  tesseraSystem(world);
  tesseraSystem(world);
  expect(largestGap(await draw(), pixelate(picture, 4))).toBeLessThan(ROUNDING);
  await expect(draw()).rejects.toThrow(/covers the whole frame.*particle.*not finite/);
  for (let frame = 0; frame < 3; frame++) await draw();
  expect(errors.length).toBe(1);
});

test("a socket on a particle's socket is where the GPU has the particle too", async () => {
  const { world, draw, sockets } = createSwarm();
  addMosaic(world, addSocket(world, sockets[1], { ...getComponents(world).Pose, offset: [5, 0, 0] }), {
    radius: 1,
    block: 4,
  });
  tesseraSystem(world);
  const inside = seenThrough(picture, { start: [2, -1.5, -5], radius: 1 });
  expect(largestGap(await draw(), pixelate(picture, 4), inside)).toBeLessThan(ROUNDING);
});
