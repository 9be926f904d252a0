import { findPoints, setDelta, settle, tesseraSystem } from 'tessera-ecs';
import { runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

export const range = (count) => Array.from({ length: count }, (_, k) => k);

export const toPoints = (flat) => range(flat.length / 3).map((k) => [...flat.slice(3 * k, 3 * k + 3)]);

/** A world at 60 frames a second. `look` runs some frames, and gives the vertices of some deformables. */
export function createStage(world = createGpuWorld()) {
  setDelta(world, 1 / 60);
  async function look(frames, ...eids) {
    for (let frame = 1; frame < frames; frame++) tesseraSystem(world);
    const answers = eids.map((eid) => findPoints(world, eid));
    await (frames > 0 ? runFrames(world) : settle(world));
    return answers.map(({ value }) => toPoints(value));
  }
  return { world, look };
}

/** Quads between so many vertices across and down, which `place` puts by their shares of the way. */
export function sheet(across, down, place) {
  const positions = range(across * down).flatMap((k) =>
    place((k % across) / (across - 1), Math.floor(k / across) / (down - 1)),
  );
  const indices = range(across * (down - 1)).flatMap((k) =>
    k % across === across - 1 ? [] : [k, k + across, k + 1, k + 1, k + across, k + across + 1],
  );
  return { positions, indices };
}

export const line = (count, place) => range(count).flatMap((k) => place(k / (count - 1)));

export const edgesOf = ({ indices }) =>
  range(indices.length).map((k) => [indices[k], indices[k % 3 === 2 ? k - 2 : k + 1]]);

export const FLAG = sheet(5, 5, (u, v) => [u, 0, v]);
export const CURTAIN = sheet(5, 5, (u, v) => [u, -v, 0]);
export const TOP = range(5);
