import { addEntity, type EntityId, type World } from 'bitecs';
import { addGrid, addMotion } from 'tessera-ecs';

export const BEAM = { size: [11, 3, 1.8], spin: 0.55 };

/** A grid that turns about one end, at the lighthouse. */
export function addBeam(world: World): EntityId {
  const box = { size: BEAM.size, pivot: [0, 0, 0.5], cells: [6, 1, 1], expectLeftOut: true };
  return addMotion(world, addGrid(world, addEntity(world), box), { spin: BEAM.spin });
}
