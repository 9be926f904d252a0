import { addComponent, addEntity } from 'bitecs';
import {
  addMosaic,
  addSocket,
  addStage,
  addStageGroup,
  createAttribute,
  createParticles,
  setDelta,
  tesseraSystem,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { largestGap, noise, pixelate } from './pictures.ts';
import { createStudio, ROUNDING, seenThrough } from './studio.ts';

const picture = noise(64, 48);

/** A socket on a particle that starts at [-4, -2, -5]. Each move has a group of its own, and a frame is 0.25 s. */
function createWalker(...moves: [fixedStep: number, wgsl: string][]) {
  const studio = createStudio(picture);
  const { world } = studio;
  const Position = createAttribute('vec3f', 8);
  const particles = createParticles(world, { simulate: { position: Position } });
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  [Position.x[eid], Position.y[eid], Position.z[eid]] = [-4, -2, -5];
  for (const [fixedStep, wgsl] of moves) {
    const group = addStageGroup(world, { name: 'fixed', fixedStep, interpolate: true });
    addStage(world, { name: 'move', particles, group, writes: ['position'], wgsl });
  }
  setDelta(world, 0.25);
  const drawAfter = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) tesseraSystem(world);
    return studio.draw();
  };
  return { ...studio, socket: addSocket(world, eid, { particles }), drawAfter };
}

const RIGHT: [number, string] = [1, 'me.position.x += 8;'];

/** What a mosaic of that shape on plain poses gives. */
function drawPlain(start, end, options) {
  const { add, place, draw } = createStudio(picture);
  add(start, { to: end && place(end), ...options });
  return draw();
}

test('a sphere on an interpolated particle covers the capsule between its two steps, and no more', async () => {
  const { world, socket, drawAfter } = createWalker(RIGHT);
  const look = { radius: 0.7, block: 4 };
  addMosaic(world, socket, look);
  const expected = await drawPlain([-4, -2, -5], [4, -2, -5], look);
  for (const frames of [4, 1, 2]) expect(largestGap(await drawAfter(frames), expected)).toBe(0);
  expect(largestGap(expected, picture)).toBeGreaterThan(50);
});

test('one that two groups move is covered where it is drawn, off that line', async () => {
  const { world, socket, drawAfter } = createWalker(RIGHT, [1.75, 'me.position.y += 5;']);
  addMosaic(world, socket, { radius: 0.5, block: 4 });
  const drawn = seenThrough(picture, { start: [2, -2, -5], radius: 0.5 });
  expect(largestGap(await drawAfter(7), pixelate(picture, 4), drawn)).toBeLessThan(ROUNDING);
});

test('a capsule and a window keep to where it is drawn, and travelling blocks move with it', async () => {
  const drawn = [-2, -2, -5];
  for (const [end, look] of [
    [[0, 2, -5], { radius: 0.7, block: 4 }],
    [null, { radius: 2, block: 4, invert: true }],
    [null, { radius: 1, block: 7, travel: true, mask: 'frame' }],
  ]) {
    const { world, socket, place, drawAfter } = createWalker(RIGHT);
    addMosaic(world, socket, { to: end && place(end), ...look });
    expect(largestGap(await drawAfter(5), await drawPlain(drawn, end, look))).toBe(0);
  }
});
