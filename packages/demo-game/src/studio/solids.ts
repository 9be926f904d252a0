import { addEntity, type EntityId, type World } from 'bitecs';
import { addCollider, addSocket, getComponents } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import type { Object3D, Scene } from 'three/webgpu';
import { createFigure, HEAD, WALK_SPEED } from '../models/figure.ts';
import { SIDES } from '../models/figure-bones.ts';

/** A bone, and the radius and length of its capsule. Limbs hang down from their joints, and the spine stands up. */
const LIMBS = [
  ['Spine', 0.19, 0.22],
  ...SIDES.flatMap(([side]) => [
    [`${side}UpperArm`, 0.07, -0.22],
    [`${side}Forearm`, 0.07, -0.28],
    [`${side}Thigh`, 0.1, -0.33],
    [`${side}Shin`, 0.09, -0.36],
  ]),
] as [bone: string, radius: number, length: number][];

/** Adds a figure whose limbs are colliders, and returns what walks it round a circle. */
export function addWalker(world: World, scene: Scene, circle: number): (delta: number) => void {
  const figure = createFigure(2);
  figure.play('walk');
  scene.add(figure.object);
  const hero = bindObject(world, addEntity(world), figure.object);
  addCollider(world, addSocket(world, hero, { bone: 'Head', offset: HEAD.offset }), { shape: { sphere: HEAD.radius } });
  for (const [bone, radius, length] of LIMBS) {
    const limb = addSocket(world, hero, { bone, offset: [0, length / 2, 0] });
    addCollider(world, limb, { shape: { capsule: { radius, length: Math.abs(length) } } });
  }

  let angle = -2.2;
  return (delta) => {
    angle += (delta * WALK_SPEED) / circle;
    figure.object.position.set(Math.sin(angle) * circle, 0, Math.cos(angle) * circle);
    figure.object.rotation.y = angle + Math.PI / 2;
    figure.update(delta);
  };
}

/** Returns a system that puts an object at an entity's pose. */
export function followPose(eid: EntityId, object: Object3D): (world: World) => World {
  return (world) => {
    const { position: p, rotation: q } = getComponents(world).Pose;
    object.position.set(p.x[eid], p.y[eid], p.z[eid]);
    object.quaternion.set(q.x[eid], q.y[eid], q.z[eid], q.w[eid]);
    return world;
  };
}
