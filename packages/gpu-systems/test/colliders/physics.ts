import RAPIER from '@dimforge/rapier3d-compat';
import { addEntity } from 'bitecs';
import { addCollider, setPose, takeImpulse } from 'tessera-ecs';

export { RAPIER };

const toList = ({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]);
export const toVector = ([x, y, z = 0]) => ({ x, y, z });

/** A Rapier world whose bodies are colliders too. Each applies an impulse `lag` frames after taking it. */
export async function createPhysics(world, gravity = -9.81) {
  await RAPIER.init();
  const physics = new RAPIER.World(toVector([0, gravity]));
  const links = [];

  /** A box with two numbers is one unit deep for Rapier, as a flat game's particles are. */
  const cuboid = ([x, y, z = 1]) => RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2);

  function addBody(position, parts, density, options, lag = 0) {
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(position[0], position[1], position[2] ?? 0),
    );
    for (const part of parts) physics.createCollider(part.setDensity(density), body);
    const eid = addCollider(world, addEntity(world), { ...options, mass: body.mass() });
    const link = {
      body,
      eid,
      lag,
      late: [],
      position: () => toList(body.translation()),
      velocity: () => toList(body.linvel()),
    };
    links.push(link);
    return link;
  }

  function step() {
    for (const { body, eid, lag, late } of links) {
      late.push(takeImpulse(world, eid));
      if (late.length <= lag) continue;
      const { impulse, angularImpulse } = late.shift();
      body.applyImpulse(toVector(impulse), true);
      body.applyTorqueImpulse(toVector(angularImpulse), true);
    }
    physics.step();
    for (const { body, eid } of links) {
      const [position, rotation, velocity, angularVelocity] = [
        body.translation(),
        body.rotation(),
        body.linvel(),
        body.angvel(),
      ].map(toList);
      setPose(world, eid, { position, rotation, velocity, angularVelocity });
    }
  }

  const addBox = (position, box, density, lag) => addBody(position, [cuboid(box)], density, { shape: { box } }, lag);
  const addFloor = (y) => physics.createCollider(cuboid([100, 1, 100]).setTranslation(0, y - 0.5, 0));
  return { physics, cuboid, addBody, addBox, addFloor, step };
}
