import { statePer } from '@tessera-ecs/core/internal';
import type { Gpu } from './gpu.ts';

/** A description that can be removed, such as a set, a grid or a stage. */
export interface Owner {
  readonly cleanups: Set<() => void>;
}

export interface Destroyable {
  destroy(): void;
}

/** Gives each owner GPU objects, made on first use on a device and destroyed when the owner is removed. */
export function ownedBy<Key extends Owner, Item extends Destroyable>(
  create: (gpu: Gpu, owner: Key) => Item,
): (gpu: Gpu, owner: Key) => Item {
  const itemsOf = statePer((gpu: Gpu) =>
    statePer((owner: Key) => {
      const item = create(gpu, owner);
      owner.cleanups.add(() => item.destroy());
      return item;
    }),
  );
  return (gpu, owner) => itemsOf(gpu)(owner);
}
