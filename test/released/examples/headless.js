// A simulation with no browser: `npm install webgpu`, then `node headless.js`.
// A rumour spreads along a line of people, one neighbour further each frame.
import { addEntity, createWorld } from 'bitecs';
import {
  addGrid,
  addStage,
  attachDevice,
  createPool,
  disposeWorld,
  findTotals,
  setDelta,
  settle,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { create } from 'webgpu';

// Dawn crashes once this object is collected, so it stays on a global.
const { gpu } = Object.assign(globalThis, { gpu: create([]) });
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn found no GPU.');
const device = await adapter.requestDevice();
const world = createWorld();
attachDevice(world, device);

const people = createPool(world, { capacity: 1000, attributes: { position: 'vec2f', knows: 'u32' } });
spawnParticles(world, people, { position: [0, 0], knows: [1] });
spawnParticles(world, people, { position: Array.from({ length: 999 }, (_, k) => [k + 1, 0]).flat() });

addStage(world, {
  name: 'gossip',
  particles: people,
  grid: addGrid(world, addEntity(world), { flat: true, cellSize: 1.5 }),
  neighbors: { radius: 1.5 },
  writes: ['knows'],
  wgsl: /* wgsl */ `for (other in neighbors) { me.knows |= other.knows; }`,
});

setDelta(world, 1 / 60);
for (let frame = 0; frame < 20; frame++) tesseraSystem(world);
const totals = findTotals(world, people, 'knows');
await settle(world);
console.log(`${totals.value?.sum[0]} of ${totals.value?.count} have heard.`);

disposeWorld(world);
// Dawn keeps the event loop alive.
process.exit();
