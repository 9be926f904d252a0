import type { EntityId } from 'bitecs';
import { Group, type Scene } from 'three/webgpu';
import { placeOf } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';
import { type Actor, castActors } from './cast.ts';
import { PALETTE } from './palette.ts';
import { createModel } from './parts.ts';
import { BAT_BODY, BAT_WING } from './shapes.ts';

function createBat(world: GameWorld, eid: EntityId): Actor {
  const { Velocity, Bat } = world.components;
  const wings = [-1, 1].map((side) => ({ side, mesh: createModel(BAT_WING, PALETTE.danger) }));
  const object = new Group().add(createModel(BAT_BODY, PALETTE.danger), ...wings.map(({ mesh }) => mesh));
  object.scale.setScalar(1.25);
  let beat = eid;
  return {
    object,
    update() {
      beat += world.delta * (Bat.isScared[eid] ? 30 : 14);
      object.position.set(...placeOf(world, eid)).y += 0.5;
      object.rotation.y = Math.atan2(Velocity.x[eid], Velocity.z[eid]);
      for (const { side, mesh } of wings) mesh.rotation.z = Math.PI / 2 - side * (1.45 + 0.45 * Math.sin(beat));
    },
  };
}

export const drawBats = (world: GameWorld, scene: Scene): (() => void) =>
  castActors(world, scene, world.components.Bat, (eid) => createBat(world, eid));
