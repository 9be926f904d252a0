import { addComponent, addEntity, createWorld } from 'bitecs';
import {
  addGrid,
  addStage,
  attachDevice,
  createAttribute,
  createParticles,
  setDelta,
  settle,
  tesseraSystem,
} from 'tessera-ecs';

const adapter = await navigator.gpu.requestAdapter();
if (!adapter) throw new Error('This needs WebGPU.');
const world = createWorld();
attachDevice(world, await adapter.requestDevice());

// Ordinary bitecs components. Every entity that has both is a particle.
const Position = createAttribute('vec3f', 1024);
const Crowd = new Uint32Array(1024);
const birds = createParticles(world, { simulate: { position: Position, crowd: Crowd }, readBack: ['crowd'] });

for (let k = 0; k < 1000; k++) {
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  addComponent(world, eid, Crowd);
  Position.x[eid] = k;
}

addStage(world, {
  name: 'count',
  particles: birds,
  grid: addGrid(world, addEntity(world), { cellSize: 2.5 }),
  neighbors: { radius: 2.5 },
  writes: ['crowd'],
  wgsl: /* wgsl */ `
    me.crowd = 0u;
    for (other in neighbors) { me.crowd++; }
  `,
});

setDelta(world, 1 / 60);
tesseraSystem(world); // A game calls this once a frame, and never waits.
await settle(world);
console.log(`Bird 500 has ${Crowd[500]} neighbours.`); // 4
