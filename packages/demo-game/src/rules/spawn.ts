import { addComponent, addEntity, type EntityId, type World } from 'bitecs';
import type { AttributeComponent } from 'tessera-ecs';

export type Vectors = AttributeComponent<'vec3f'>;

/** Adds an entity that has these vector components, with these values. */
export function spawn(world: World, ...parts: [component: Vectors, value: number[]][]): EntityId {
  const eid = addEntity(world);
  for (const [component, value] of parts) {
    addComponent(world, eid, component);
    [component.x[eid], component.y[eid], component.z[eid]] = value;
  }
  return eid;
}

/** The points of a lattice that is centred on the origin. */
export function* lattice(counts: number[], spacing: number): Generator<number[]> {
  const [across, up, deep] = counts.map((count) =>
    Array.from({ length: count }, (_, k) => (k - (count - 1) / 2) * spacing),
  );
  for (const x of across) for (const y of up) for (const z of deep) yield [x, y, z];
}
