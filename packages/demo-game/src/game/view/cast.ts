import { type EntityId, observe, onRemove, query, type World } from 'bitecs';
import type { Object3D, Scene } from 'three/webgpu';

export interface Actor {
  object: Object3D;
  update(): void;
}

/** Returns a system that keeps an actor in the scene for each entity that has the component. */
export function castActors(
  world: World,
  scene: Scene,
  component: object,
  create: (eid: EntityId) => Actor,
): () => void {
  const actors = new Map<EntityId, Actor>();
  observe(world, onRemove(component), (eid) => {
    actors.get(eid)?.object.removeFromParent();
    actors.delete(eid);
  });
  return () => {
    for (const eid of query(world, [component])) {
      if (!actors.has(eid)) actors.set(eid, create(eid));
    }
    for (const { object, update } of actors.values()) {
      if (!object.parent) scene.add(object);
      update();
    }
  };
}
