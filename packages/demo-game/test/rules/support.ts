import { readBackAll, setDelta, tesseraSystem } from 'tessera-ecs';
import { readPose, referenceCell, shapeGrid } from '../../../core/src/internal.ts';

export { createGpuWorld, device } from '../../../gpu-systems/test/support/device.ts';
export { seededRandom } from '../../../gpu-systems/test/support/random.ts';

export const vectorOf = ({ x, y, z }, eid) => [x[eid], y[eid], z[eid]];

/** Runs one frame, and brings all of its results into the components. */
export async function step(world, seconds) {
  setDelta(world, seconds);
  tesseraSystem(world);
  await readBackAll(world);
}

/** The CPU's answer to which cell of a grid holds a point: `'x,y,z'`, or undefined outside. */
export function cellFinder(world, grid, options) {
  const [shape, pose] = [shapeGrid('the test', options), readPose(world, grid)];
  return (point) => referenceCell(shape, pose, point)?.join();
}
