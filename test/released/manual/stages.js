// The snippets of docs/stages.md, between imports and exports.
import { addEntity, createWorld } from 'bitecs';
import { addGrid, addStage, addStageGroup, attachDevice, createPool, moveStage } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device);
const birds = createPool(world, { capacity: 100, attributes: { position: 'vec3f', velocity: 'vec3f', team: 'u32' } });
const hawks = createPool(world, { capacity: 4, attributes: { position: 'vec3f' } });
const grid = addGrid(world, addEntity(world), { cellSize: 4 });

const cohere = addStage(world, {
  name: 'cohere',
  particles: birds,
  grid,
  neighbors: { radius: 4 },
  writes: ['velocity'],
  params: { pull: 0.5 },
  wgsl: `
    var toward = vec3f();
    for (other in neighbors) {
      if (other.team == me.team) { toward += other.offset; }
    }
    me.velocity += toward * params.pull * time.delta;
  `,
});
cohere.params.pull = 2;
cohere.radius = 3;

addStage(world, {
  name: 'flee',
  particles: birds,
  grid,
  searches: { threat: { of: hawks, radius: 20, nearest: 1, around: 'me.position + me.velocity' } },
  writes: ['velocity'],
  wgsl: `for (hawk in threat) { me.velocity -= hawk.offset / threatRadius; }`,
});

const physics = addStageGroup(world, { name: 'physics', fixedStep: 1 / 60, maxSteps: 4, substeps: 2 });
moveStage(world, cohere, { group: physics });
cohere.enabled = false;

export { world, birds, hawks, grid, cohere, physics };
