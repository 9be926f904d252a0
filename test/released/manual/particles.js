// The snippets of docs/particles.md, between imports and exports.
import { Not, addComponents, addEntity, createWorld } from 'bitecs';
import { addEmitter, addStage, addToAttribute, attachDevice, createAttribute, createParticles, createPool, emitBurst, pushAttributes, spawnParticles } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device);

const Position = createAttribute('vec3f', 100_000); // { x, y, z } of Float32Array
const Velocity = { x: [], y: [], z: [] };
const Team = new Uint8Array(100_000);
const Dead = {};

const birds = createParticles(world, {
  name: 'birds',
  simulate: { position: Position, velocity: Velocity, fear: 'f32' },
  mirror: { team: Team },
  readBack: ['position'],
  with: [Not(Dead)],
});

const bird = addEntity(world);
addComponents(world, bird, Position, Velocity, Team);

Position.y[bird] = 50;
pushAttributes(world, birds, bird, ['position']); // A teleport.
addToAttribute(world, birds, bird, 'velocity', [0, 5, 0]); // A knock-back.

const sparks = createPool(world, {
  capacity: 10_000,
  attributes: { position: 'vec3f', velocity: 'vec3f', age: 'f32' },
});
spawnParticles(world, sparks, { position: [0, 0, 0, 1, 0, 0] }); // Two of them. The rest is zero.

const torch = addEmitter(world, addEntity(world), {
  particles: sparks,
  rate: 500,
  shape: { sphere: 0.1 },
  params: { speed: 2 },
  wgsl: `me.velocity = emitter.rotation * randomDirection() * params.speed;`,
});
emitBurst(world, torch, 1000, { speed: 9 });

addStage(world, {
  name: 'burn',
  particles: sparks,
  writes: ['age'],
  wgsl: `me.age += time.delta; if (me.age > 2) { kill(); }`,
});

export { world, Position, Velocity, Team, Dead, birds, bird, sparks, torch };
