// Red and green stripes under a mosaic of the whole frame.
import { addEntity } from 'bitecs';
import { addMosaic } from 'tessera-ecs';
import { mosaic } from 'tessera-ecs/three';
import { pass, screenCoordinate, vec3 } from 'three/tsl';

export default function recovery({ world, scene, camera, aim }) {
  aim([0, 0, 5]);
  const odd = screenCoordinate.x.floor().mod(2);
  scene.backgroundNode = vec3(odd, odd.oneMinus(), 0);
  addMosaic(world, addEntity(world), { mask: 'frame', block: 8 });
  return { output: mosaic(world, pass(scene, camera), { camera }) };
}
