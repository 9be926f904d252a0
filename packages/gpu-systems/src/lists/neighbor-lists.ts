import type { Column } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { type Owner, ownedBy } from '../device/owned.ts';
import type { NeighborLists } from '../stages/options.ts';
import { type GroupLists, listMakers } from '../stages/resources/lists.ts';
import { type Cargo, Keeper } from './keeper.ts';
import { type ListPlan, type NeighborListsOptions, planLists } from './options.ts';
import { listResource } from './resource.ts';
import { standInResource } from './stand-ins.wgsl.ts';

/**
 * For a group's `lists`. Its stages then loop over `neighbors` without declaring a search, and the particles are
 * sorted once a step, and again only when one has moved far.
 */
export function neighborLists(world: World, options: NeighborListsOptions): NeighborLists {
  const plan = planLists(world, options);
  const lists = Object.freeze({ particles: plan.population.handle, grid: options.grid });
  listMakers.set(lists, (label, groupWorld, group) => {
    if (groupWorld !== world) throw new Error(`${label}: lists are of another world. Make them for this one.`);
    plan.standIns?.belongTo(label, group);
    return keepLists(plan, group);
  });
  return lists;
}

function keepLists(plan: ListPlan, group: Owner): GroupLists {
  const { population, standIns } = plan;
  const plane = (): Column => ({ label: `${population.label} in cell order`, type: 'vec4u' });
  const planes = Array.from({ length: plan.packing.planes }, () => ({ now: plane(), spare: plane() }));
  const cargo: Cargo = { plan, planes, written: new Set() };
  // The buffers go with the group or the particles, whichever goes first.
  const owner: Owner = { cleanups: new Set() };
  const free = (): void => {
    for (const cleanup of owner.cleanups) cleanup();
    owner.cleanups.clear();
    for (const { cleanups } of [group, population]) cleanups.delete(free);
  };
  const keepers = ownedBy((gpu: Gpu, _: Owner) => {
    for (const { cleanups } of [group, population]) cleanups.add(free);
    return new Keeper(gpu, cargo);
  });
  const keeperOf = (gpu: Gpu): Keeper => keepers(gpu, owner);
  return {
    populations: [population, ...(standIns?.sets ?? [])],
    createResource: (own) =>
      standIns && own !== population ? standInResource(standIns, own) : listResource(cargo, keeperOf),
    beginIteration(gpu, iteration, iterations) {
      if (iteration === 0) standIns?.beginStep(gpu);
      keeperOf(gpu).beginIteration(iteration, iterations);
    },
  };
}
