// The snippet of docs/three.md, in the least program that draws it: one particle that has grown and one that has not.
import { addEntity, createWorld } from 'bitecs';
import { addGrid, createPool, setDelta, spawnParticles, tesseraSystem } from 'tessera-ecs';
import { attachRenderer, createGridHelper, createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { color, mix } from 'three/tsl';
import { AmbientLight, OrthographicCamera, Scene, WebGPURenderer } from 'three/webgpu';

const renderer = await new WebGPURenderer({ alpha: false }).init();
renderer.setSize(256, 256);
document.body.append(renderer.domElement);
const camera = new OrthographicCamera(-16, 16, 16, -16).translateZ(30);
const scene = new Scene().add(new AmbientLight('white', Math.PI));

const world = createWorld();
attachRenderer(world, renderer);
const grid = addGrid(world, addEntity(world), { size: [24, 24, 24], cellSize: 24 });
const points = createPool(world, { capacity: 2, attributes: { position: 'vec3f', growth: 'f32' } });
spawnParticles(world, points, { position: [-6, 0, 0, 6, 0, 0], growth: [0, 1] });

const growth = particleAttribute(points, 'growth');
const look = { size: mix(0.8, 3.2, growth), color: mix(color('#ff3347'), color('#3ee66b'), growth) };
scene.add(createParticleMesh(world, points, look), createGridHelper(world, grid, { color: '#eafff0', lineWidth: 2 }));

setDelta(world, 1 / 60);
renderer.setAnimationLoop(() => {
  tesseraSystem(world);
  renderer.render(scene, camera);
});
