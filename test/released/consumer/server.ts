// A user's program with no GPU and no three.
import { addEntity, createWorld } from 'bitecs';
import { addMotion, getComponents, poseSystem, setDelta } from 'tessera-ecs/core';

const world = createWorld();
const cart = addMotion(world, addEntity(world), { velocity: [6, 0, 0] });
setDelta(world, 0.5);
poseSystem(world);
console.log(getComponents(world).Pose.position.x[cart]);
