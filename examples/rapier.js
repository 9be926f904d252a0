// A Rapier crate floats on water, with no browser: `npm install webgpu @dimforge/rapier3d-compat`, then `node rapier.js`.
import RAPIER from '@dimforge/rapier3d-compat';
import { addEntity, createWorld } from 'bitecs';
import * as tessera from 'tessera-ecs';
import { create } from 'webgpu';

const { gpu } = Object.assign(globalThis, { gpu: create([]) }); // Dawn crashes once this is collected.
const [world, adapter] = [createWorld(), await gpu.requestAdapter()];
tessera.attachDevice(world, await adapter.requestDevice());
tessera.setDelta(world, 1 / 60);

const attributes = /** @type {const} */ ({ position: 'vec3f', velocity: 'vec3f', density: 'f32' });
const water = tessera.createPool(world, { capacity: 256, attributes });
const cells = Array.from({ length: 256 }, (_, k) => [k % 8, k >> 6, (k >> 3) % 8]);
tessera.spawnParticles(world, water, { position: cells.flat().map((cell) => cell / 10 - 0.35) }); // Up to y = 0.
const tank = tessera.addGrid(world, addEntity(world), { size: [0.8, 0.8, 0.8], cellSize: 0.2 });
tessera.addCollider(world, tank, { shape: { box: [0.8, 0.8, 0.8] }, inside: true });
tessera.addFluidStage(world, { particles: water, grid: tank });

await RAPIER.init();
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 0.15, 0));
physics.createCollider(RAPIER.ColliderDesc.cuboid(0.2, 0.1, 0.2).setDensity(500), body);
const crate = tessera.addCollider(world, addEntity(world), { shape: { box: [0.4, 0.2, 0.4] }, mass: body.mass() });

const toVector = ([x, y, z]) => ({ x, y, z });
for (let frame = 0; frame < 90; frame++) {
  const { impulse, angularImpulse } = tessera.takeImpulse(world, crate);
  body.applyImpulse(toVector(impulse), true);
  body.applyTorqueImpulse(toVector(angularImpulse), true);
  physics.step();
  const state = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
  const [position, rotation, velocity, angularVelocity] = state.map(Object.values);
  tessera.setPose(world, crate, { position, rotation, velocity, angularVelocity });
  await tessera.settle(tessera.tesseraSystem(world)); // A game waits for its display instead.
}
console.log(`The crate's middle is at ${body.translation().y.toFixed(2)}.`);
process.exit(); // Dawn keeps the event loop alive.
