import { MathUtils, type PerspectiveCamera, Vector3 } from 'three/webgpu';
import { placeOf } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';

export const OVERLOOK = new Vector3(0, 33, 28);

/** Leans after the wisp. A narrow window sees only part of the pond, so there it comes closer and follows further. */
export function followWisp(world: GameWorld, camera: PerspectiveCamera): () => void {
  let focus: Vector3 | undefined;
  return () => {
    const [x, , z] = placeOf(world, world.wisp);
    const aim = new Vector3(x * MathUtils.lerp(0.85, 0.3, camera.zoom), 0, z * 0.45 + 1);
    focus = focus?.lerp(aim, 1 - Math.exp(-4 * world.delta)) ?? aim;
    camera.position.copy(focus).addScaledVector(OVERLOOK, camera.zoom ** 0.4);
    camera.lookAt(focus);
  };
}
