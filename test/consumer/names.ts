// Never run. A wrong name has to fail to compile, and the right one beside it must not.
import { addEntity, createWorld } from 'bitecs';
import {
  addStage,
  addToAttribute,
  createAttribute,
  createParticles,
  createPool,
  type FindInSphereOptions,
  findInSphere,
  findTotals,
  type ReadBackRequest,
  requestReadBack,
  spawnParticles,
  takeEvents,
} from 'tessera-ecs';

const world = createWorld();
const simulate = { position: createAttribute('vec3f', 9), heat: 'f32' } as const;
const mirror = { team: new Uint8Array(9) };
const birds = createParticles(world, { simulate, mirror, readBack: ['position'] });
// @ts-expect-error
createParticles(world, { simulate, mirror, readBack: ['postion'] });
// @ts-expect-error
createParticles(world, { simulate, mirror, readBack: ['team'] });

const base = { name: 'steer', particles: birds, wgsl: '' };
const stage = addStage(world, {
  ...base,
  writes: ['heat'],
  params: { pull: 1, wind: [0, 0, 0] },
  events: { hit: { values: { speed: 'f32' } } },
});
// @ts-expect-error
addStage(world, { ...base, writes: ['team'] });
stage.params.pull = 2;
stage.params.wind = [1, 2, 3];
// @ts-expect-error
stage.params.pul = 2;
// @ts-expect-error
stage.params.pull = [1, 2];
takeEvents(world, stage, 'hit').events[0].speed.toFixed();
// @ts-expect-error
takeEvents(world, stage, 'hits');
// @ts-expect-error
addToAttribute(world, birds, addEntity(world), 'team', 1);

const pool = createPool(world, { capacity: 9, attributes: { age: 'f32' } });
spawnParticles(world, pool, { age: [1] });
// @ts-expect-error
spawnParticles(world, pool, { aeg: [1] });
// @ts-expect-error
findTotals(world, pool, 'aeg');

// The calls take lists of sets and bare ids, and a program that reads its own options still finds what it put there.
const near: FindInSphereOptions = { particles: pool, grid: addEntity(world), center: [0, 0], radius: 1 };
near.particles.name.trim();
findInSphere(world, { ...near, particles: [pool, birds] });
const request: ReadBackRequest = { entities: [1] };
Array.from(request.entities ?? []);
requestReadBack(world, birds, { entities: addEntity(world) });
