import { findPosition } from '@tessera-ecs/core/internal';
import { findCall } from '../code/context.ts';
import type { ResourceKind } from './resource.ts';

/** `teleport()`, which says that a particle's move in this step is a jump, and so is not to be interpolated. */
export const teleport: ResourceKind = {
  describe: ({ scopes, domain: { population } }) => ({
    declare(context) {
      if (!population || !findCall(context, 'teleport')) return '';
      const all = findPosition(population) ? scopes.flatMap(({ trails }) => trails ?? []) : [];
      const stores = all.map((trails) => {
        context.before.push(({ gpu }) => trails.keep(gpu, population));
        return context.arrays.store(population, trails.columnOf(population), 'trail', 'tessera_slot', 'vec4f()');
      });
      return `fn teleport() { ${stores.join(' ')} }`;
    },
  }),
};
