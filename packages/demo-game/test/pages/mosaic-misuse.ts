import { createWorld } from 'bitecs';
import { mosaic } from 'tessera-ecs/three';
import { pass } from 'three/tsl';
import { ArrayCamera, PerspectiveCamera } from 'three/webgpu';
import { createRig } from './mosaic-rig.ts';

export async function collectRefusals(): Promise<string[]> {
  const { world, scene, renderer } = await createRig();
  const camera = new PerspectiveCamera();
  const color = pass(scene, camera);
  const messages = [];
  for (const call of [
    [createWorld(), color, { camera }],
    [world, undefined, { camera }],
    [world, color, {}],
    [world, color, { camera: new ArrayCamera() }],
    [world, color, { camera, depth: color.getLinearDepthNode() }],
  ]) {
    try {
      mosaic(...call);
    } catch ({ message }) {
      messages.push(message);
    }
  }
  await renderer.dispose();
  return messages;
}
