// Fog of war: a grid's cells remember where a scout has been, and the ground shows it with no copy.
import { addComponent, addEntity, createWorld } from 'bitecs';
import { addGrid, addStage, createAttribute, createCells, createParticles, setDelta, tesseraSystem } from 'tessera-ecs';
import { attachRenderer, particleAttribute, textureInput } from 'tessera-ecs/three';
import { texture, uv, vec3 } from 'three/tsl';
import {
  Mesh,
  MeshBasicNodeMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  StorageTexture,
  WebGPURenderer,
} from 'three/webgpu';

const renderer = await new WebGPURenderer({ alpha: false }).init();
renderer.setSize(256, 256);
document.body.append(renderer.domElement);
const world = createWorld();
attachRenderer(world, renderer);

const Position = createAttribute('vec2f', 16);
const scouts = createParticles(world, { mirror: { position: Position } });
const scout = addEntity(world);
addComponent(world, scout, Position);

const grid = addGrid(world, addEntity(world), { size: [64, 64], cellSize: 1 });
const cells = createCells(world, grid, { attributes: { position: 'vec2f', explored: 'f32' } });
const sight = new StorageTexture(64, 64);
addStage(world, {
  name: 'reveal',
  particles: cells,
  grid,
  neighbors: { of: scouts, radius: 8 },
  inputs: { sight: textureInput(renderer, sight) },
  writes: ['explored'],
  wgsl: /* wgsl */ `
    var seen = 0.0;
    for (other in neighbors) { seen = 1.0; }
    me.explored = max(me.explored, seen);
    textureStore(sight, cellOf(me.position).xy, vec4f(seen));
  `,
});

// An attribute is as sharp as its cells, and a texture is filtered.
const cell = uv().mul(64).floor();
const explored = particleAttribute(cells, 'explored', { index: cell.y.mul(64).add(cell.x) });
const material = new MeshBasicNodeMaterial({ colorNode: vec3(texture(sight).r, explored, 0) });

const scene = new Scene().add(new Mesh(new PlaneGeometry(64, 64), material));
const camera = new OrthographicCamera(-32, 32, 32, -32, -1, 1);
let [last, angle] = [0, 0];
renderer.setAnimationLoop((now) => {
  const seconds = Math.min((now - last) / 1000, 0.1);
  last = now;
  angle += seconds;
  [Position.x[scout], Position.y[scout]] = [20 * Math.cos(angle), 20 * Math.sin(angle)];
  setDelta(world, seconds);
  tesseraSystem(world);
  renderer.render(scene, camera);
});
