// Adds a mosaic to a three game that knows nothing of Tessera.
import { addEntity, createWorld } from 'bitecs';
import { addMosaic, addSocket } from 'tessera-ecs';
import { attachRenderer, bindObject, mosaic } from 'tessera-ecs/three';
import { checker, pass, uv, vec3 } from 'three/tsl';
import {
  BoxGeometry,
  Group,
  Mesh,
  MeshBasicNodeMaterial,
  PerspectiveCamera,
  RenderPipeline,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';

// The game, as it was.
const renderer = await new WebGPURenderer({ alpha: false }).init();
renderer.setSize(256, 256);
document.body.append(renderer.domElement);
const camera = new PerspectiveCamera(50).translateZ(4);
const chequered = new MeshBasicNodeMaterial({ colorNode: vec3(checker(uv().mul(6))) });
const head = Object.assign(new Mesh(new BoxGeometry(0.8, 0.8, 0.8), chequered), { name: 'Head' }).translateY(0.9);
const model = new Group().add(head, new Mesh(new BoxGeometry(1.2, 1.2, 0.6), chequered).translateY(-0.8));
const scene = new Scene().add(model);

// What the mosaic adds.
const world = createWorld();
attachRenderer(world, renderer);
const hero = bindObject(world, addEntity(world), model);
const face = addSocket(world, hero, { bone: 'Head' });
addMosaic(world, face, { radius: 0.7, unit: 'across', block: 6 });
const pipeline = new RenderPipeline(renderer, mosaic(world, pass(scene, camera), { camera }));

renderer.setAnimationLoop((milliseconds) => {
  model.rotation.y = Math.sin(milliseconds / 1000) / 2;
  pipeline.render(); // In place of renderer.render(scene, camera).
});
