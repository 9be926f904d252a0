import { FLIGHT, ISLAND_RADIUS, type Place, POND_RADIUS } from './pond.ts';
import type { GameWorld } from './world.ts';

export const START: Place = [-3, FLIGHT, 11];
const SPEED = 8;
/** How quickly it takes up a new course, per second. */
const AGILITY = 7;

export function resetWisp({ wisp, components: { Position, Velocity } }: GameWorld): void {
  [Position.x[wisp], Position.y[wisp], Position.z[wisp]] = START;
  Velocity.x[wisp] = Velocity.z[wisp] = 0;
}

/** Steers the wisp, and slides it along the island and the shore. */
export function wispSystem(world: GameWorld): GameWorld {
  const { wisp, input, delta } = world;
  const { Position, Velocity } = world.components;
  const ease = 1 - Math.exp(-AGILITY * delta);
  Velocity.x[wisp] += (input.steer[0] * SPEED - Velocity.x[wisp]) * ease;
  Velocity.z[wisp] += (input.steer[1] * SPEED - Velocity.z[wisp]) * ease;

  const [x, z] = [Position.x[wisp] + Velocity.x[wisp] * delta, Position.z[wisp] + Velocity.z[wisp] * delta];
  const radius = Math.min(Math.max(Math.hypot(x, z), ISLAND_RADIUS), POND_RADIUS);
  Position.x[wisp] = radius * Math.cos(Math.atan2(z, x));
  Position.z[wisp] = radius * Math.sin(Math.atan2(z, x));
  return world;
}
