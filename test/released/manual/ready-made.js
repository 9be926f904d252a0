// The snippets of docs/ready-made.md, between imports and exports.
import { addEntity, createWorld } from 'bitecs';
import { addCollider, addColliderStage, addFlockStage, addFluidStage, addGrid, addMotionStage, addSocket, attachDevice, createAttribute, createPool, removeStage } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device);
const birds = createPool(world, { capacity: 100_000, attributes: { position: 'vec3f', velocity: 'vec3f' } });
const grid = addGrid(world, addEntity(world), { cellSize: 1 });

const flock = addFlockStage(world, { particles: birds, grid, radius: 1 });
addMotionStage(world, { particles: birds, box: [60, 30, 60] });
addColliderStage(world, { particles: birds });

flock.params.cohesion = 5; // at any time
removeStage(world, flock);

const water = createPool(world, {
  capacity: 8000,
  attributes: { position: 'vec3f', velocity: 'vec3f', density: 'f32' },
});
const tank = addGrid(world, addEntity(world), { size: [4.4, 2.4, 2.4], cellSize: 0.2 });
addCollider(world, tank, { shape: { box: [4, 2, 2] }, inside: true });
addFluidStage(world, { particles: water, grid: tank });

const Foot = createAttribute('vec3f', 100);
const shin = addSocket(world, addEntity(world), { position: Foot, offset: [0, 0.27, 0] }); // Or { bone: 'LeftShin' }.
addCollider(world, shin, { shape: { capsule: { radius: 0.09, length: 0.36 } } });

export { world, birds, grid, flock, water, tank, Foot, shin };
