// The snippets of docs/answers.md, between imports and exports.
import { addEntity, createWorld } from 'bitecs';
import { addGrid, addStage, attachDevice, createAttribute, createParticles, createPool, findInSphere, findTotals, takeEvents } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device);
const Position = createAttribute('vec3f', 100);
const targets = createParticles(world, { mirror: { position: Position } });
const bullets = createPool(world, { capacity: 1000, attributes: { position: 'vec3f', power: 'f32' } });
const grid = addGrid(world, addEntity(world), { cellSize: 1 });

const strike = addStage(world, {
  name: 'strike',
  particles: bullets,
  grid,
  neighbors: { of: targets, radius: 1, nearest: 1 },
  events: { hit: { other: targets, values: { damage: 'f32' }, capacity: 256 } },
  wgsl: `for (other in neighbors) { emitHit(other.entity, me.power); kill(); }`,
});

const Health = [];
function damageSystem(world) {
  const { events, lost } = takeEvents(world, strike, 'hit');
  for (const { other, damage } of events) Health[other] -= damage;
  return world;
}
damageSystem(world);

const blast = findInSphere(world, { particles: targets, grid, center: [0, 0, 0], radius: 5 });
const power = findTotals(world, bullets, 'power');

// In a later frame:
if (blast.ready) for (const eid of blast.value) Health[eid] = 0;

export { world, Position, targets, bullets, grid, strike, Health, damageSystem, blast, power };
