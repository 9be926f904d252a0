import { addEntity, removeEntity } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addMotion,
  addStage,
  addToAttribute,
  createAttribute,
  createParticles,
  createPool,
  findInSphere,
  findTotals,
  getGridStats,
  takeEvents,
  tesseraSystem,
} from 'tessera-ecs';
import { randomPoints, spawn } from './cloud.ts';

/** Sets up a little of every feature of the particles, and gives a frame that uses them all. */
export function addEverything(world, count) {
  const [Position, Wind] = [createAttribute('vec3f', count + 16), createAttribute('vec4f', count + 16)];
  const join = (point) => spawn(world, [Position, point], [Wind, [0, 0, 0, 1]]);
  const ids = randomPoints(1, count, 20).map(join);
  const birds = createParticles(world, {
    simulate: { position: Position, crowd: 'f32' },
    mirror: { wind: Wind },
    readBack: ['position'],
  });
  const sparks = createPool(world, { capacity: 64, attributes: { position: 'vec3f', age: 'u32' } });
  const grid = addMotion(world, addGrid(world, addEntity(world), { size: [40, 40, 40], cellSize: 4, maxPerCell: 99 }), {
    spin: 1,
  });
  const emitter = addEmitter(world, addEntity(world), { particles: sparks, rate: 5 });
  const stages = [
    addStage(world, {
      name: 'age',
      particles: sparks,
      writes: ['age'],
      wgsl: 'me.age++; if (me.age > 3u) { kill(); }',
    }),
    addStage(world, {
      name: 'meet',
      particles: birds,
      grid,
      neighbors: { radius: 1, of: sparks },
      writes: ['position', 'crowd'],
      events: { met: { capacity: 16 } },
      wgsl: 'for (other in neighbors) { me.crowd += f32(other.age) * me.wind.w; emitMet(); }',
    }),
  ];
  const frame = () => {
    removeEntity(world, ids.shift());
    ids.push(join([1, 2, 3]));
    addToAttribute(world, birds, ids[0], 'crowd', 1);
    findInSphere(world, { particles: birds, grid, center: [0, 0, 0], radius: 1 });
    findTotals(world, sparks, 'age');
    getGridStats(world, grid, sparks);
    tesseraSystem(world);
    takeEvents(world, stages[1], 'met');
  };
  return { birds, sparks, grid, emitter, stages, ids, frame };
}
