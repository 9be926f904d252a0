// A renderer of its own for each run, since the demo's has one set of options.
import { createWorld } from 'bitecs';
import { setDelta, settle } from 'tessera-ecs';
import { attachRenderer } from 'tessera-ecs/three';
import { screenCoordinate, vec3 } from 'three/tsl';
import { DoubleSide, MeshBasicNodeMaterial, RenderPipeline, Scene, Vector3, WebGPURenderer } from 'three/webgpu';

export const BLOCK = 8;

const odd = screenCoordinate.x.floor().mod(2);

/** Red and green, a pixel wide each. The background is striped in blue, so nothing else has red or green. */
export const stripedMaterial = () =>
  new MeshBasicNodeMaterial({ colorNode: vec3(odd, odd.oneMinus(), 0), side: DoubleSide });

/** One for all runs, so that pipelines are compiled once. */
const device = await (await navigator.gpu.requestAdapter()).requestDevice({
  requiredFeatures: ['core-features-and-limits'],
});

export async function createRig(options = {}) {
  const renderer = await new WebGPURenderer({ device, ...options }).init();
  renderer.setSize(128, 96);
  const world = createWorld();
  attachRenderer(world, renderer);
  setDelta(world, 1 / 60);
  const scene = Object.assign(new Scene(), { backgroundNode: vec3(0, 0, odd) });
  const pipeline = new RenderPipeline(renderer);

  async function draw({ isFaulty = false } = {}) {
    await new Promise(requestAnimationFrame);
    pipeline.render();
    const { width, height } = renderer.domElement;
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    pen.drawImage(renderer.domElement, 0, 0);
    await settle(world).catch((error) => isFaulty || Promise.reject(error));
    return pen.getImageData(0, 0, width, height);
  }
  return { renderer, world, scene, pipeline, draw };
}

/** Where a point of the world shows in a picture. */
export function pixelOf(point, camera, { width, height }) {
  const { x, y } = new Vector3().copy(point).project(camera);
  return [((x + 1) * width) / 2, ((1 - y) * height) / 2];
}

/**
 * Among the pairs of pixels side by side in one block, counts those that `where` picks, those with red or green,
 * those that differ as the red and green stripes do, and those that differ as the background does.
 */
export function countPairs({ width, height, data }, where = (_x, _y) => true, block = BLOCK) {
  const counts = { all: 0, colored: 0, striped: 0, background: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width - 1; x++) {
      if ((x + 1) % block === 0 || !where(x, y)) continue;
      const [r, g, b, , nextR, nextG, nextB] = data.subarray((y * width + x) * 4, (y * width + x + 2) * 4);
      counts.all++;
      if (r + g > 60) counts.colored++;
      if (Math.abs(r - g - (nextR - nextG)) > 16) counts.striped++;
      if (Math.abs(b - nextB) > 100) counts.background++;
    }
  }
  return counts;
}
