import { Group, type Scene, SphereGeometry } from 'three/webgpu';
import { FLASH } from '../rules/bats.ts';
import { placeOf } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';
import { createLight } from './lights.ts';
import { PALETTE } from './palette.ts';
import { createModel } from './parts.ts';

const FLASH_SECONDS = 0.45;

/** It dims with its light, turns red when it is hurt, and sends out a ring when it flashes. */
export function drawWisp(world: GameWorld, scene: Scene): () => void {
  const core = createModel([[new SphereGeometry(0.3, 12, 8)]]);
  const [halo, ring] = [createLight('halo', 'white', 1.8), createLight('ring', '#cfe6ff', 0)];
  const object = new Group().add(core, halo, ring);
  core.userData.shine = 3;
  scene.add(object);

  return () => {
    const { light, safeFor } = world.round;
    const isBlinking = safeFor > 0 && Math.sin(safeFor * 15) > 0;
    object.position.set(...placeOf(world, world.wisp));
    core.scale.setScalar(0.4 + 0.6 * light);
    halo.userData.power = 0.2 + 1.6 * light;
    for (const color of [core.userData.dye, halo.userData.tint]) color.set(isBlinking ? PALETTE.danger : '#fff1d0');

    const spread = Math.min(1, (world.colony.flash.charge * FLASH.recharge) / FLASH_SECONDS);
    ring.scale.setScalar(FLASH.radius * (1 - (1 - spread) ** 4));
    ring.userData.power = 3 * (1 - spread);
  };
}
