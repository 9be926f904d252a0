import type { EntityId, World } from 'bitecs';
import { recordsOf } from '../world/records.ts';

/** What the game has said about how an entity with a pose moves. */
export interface Movement {
  velocity?: number[];
  angularVelocity?: number[];
  /** How often it has been teleported. */
  jumps: number;
  /** The entity has gone, or has lost its pose. */
  isRemoved?: boolean;
}

export const movementsOf = /* @__PURE__ */ recordsOf<Movement>('Pose', {
  release: (movement) => Object.assign(movement, { isRemoved: true }),
});

export function movementOf(world: World, eid: EntityId): Movement {
  const movements = movementsOf(world);
  if (!movements.has(eid)) movements.add(eid, { jumps: 0 });
  return movements.get(eid) as Movement;
}
