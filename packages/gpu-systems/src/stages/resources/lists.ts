import { type Population, show } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { recallColumns } from '../../columns/loans.ts';
import type { Gpu } from '../../device/gpu.ts';
import type { Owner } from '../../device/owned.ts';
import type { NeighborLists } from '../options.ts';
import type { Resource, ResourceKind } from './resource.ts';

/** The neighbour lists of one group. */
export interface GroupLists {
  /** Those that the lists are of, and those that have stand-ins among them. */
  readonly populations: readonly Population[];
  createResource(population: Population): Resource;
  beginIteration(gpu: Gpu, iteration: number, iterations: number): void;
}

/** What is behind each `neighborLists`. It comes with the value, so that `addStageGroup` alone bundles none of it. */
export const listMakers = new WeakMap<object, (label: string, world: World, group: Owner) => GroupLists>();

export function describeLists(
  label: string,
  world: World,
  group: Owner,
  given?: NeighborLists,
): GroupLists | undefined {
  if (given === undefined) return undefined;
  const make = listMakers.get(given);
  if (make) return make(label, world, group);
  throw new Error(`${label}: lists is ${show(given)}. Give what neighborLists returned.`);
}

/** The lists of the closest group that has some for the stage's particles. Without, it works on the columns. */
export const lists: ResourceKind = {
  describe(setting) {
    const population = setting.domain.population as Population;
    const scope = setting.scopes.findLast(({ lists }) => lists?.populations.includes(population));
    return scope?.lists?.createResource(population) ?? { prepare: ({ gpu }) => recallColumns(gpu) };
  },
};
