import {
  type AttributeType,
  describePopulation,
  type Population,
  populationsOf,
  registerPopulation,
  removeParticles,
  statePer,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { declareOwnAttributes } from '../columns/attributes.ts';
import { columnOf, writeColumn } from '../columns/column-buffer.ts';
import { compactPool } from '../columns/compact.ts';
import { recallColumns } from '../columns/loans.ts';
import { checkColumns, growColumns, membershipOf } from '../columns/membership.ts';
import { privateColumnsOf } from '../columns/private.ts';
import { roundUp } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import type { Owner } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';

/** A stand-in's id has its slot, and above that which of the sets it is from, counted from 1. */
export const SLOT_BITS = 26;
const MOST_SETS = 2 ** (32 - SLOT_BITS) - 1;

/**
 * One population in which the members of several take a step together. Each pool has a range of its slots, and after
 * those all sets of entities share one, so that an entity has a single stand-in.
 */
export class StandIns {
  readonly population: Population;
  readonly sets: readonly Population[];
  private readonly stepOn = statePer((_: Gpu) => ({ hasBegun: false }));

  constructor(what: string, world: World, sets: Population[], types: Record<string, AttributeType>) {
    if (sets.length === 0 || sets.length > MOST_SETS || new Set(sets).size < sets.length) {
      throw new Error(`${what}: particles has to list from 1 to ${MOST_SETS} sets, and each once.`);
    }
    const name = sets.map(({ handle }) => handle.name).join(', ');
    const label = `the stand-ins of "${name}"`;
    const attributes = declareOwnAttributes(what, label, types);
    this.population = { ...describePopulation(world, 'standIns', name, attributes, 2 ** SLOT_BITS - 1), label };
    this.sets = sets;
  }

  /** They last as long as their group. */
  belongTo(what: string, group: Owner): void {
    const { population } = this;
    const exists = (): boolean => populationsOf(population.world).has(population);
    if (exists() || population.cleanups.size > 0) {
      throw new Error(`${what}: lists of several sets serve one group. Call neighborLists again.`);
    }
    registerPopulation(population);
    const remove = (): void => {
      population.users.clear();
      removeParticles(population.world, population.handle);
    };
    group.cleanups.add(remove);
    population.cleanups.add(() => group.cleanups.delete(remove));
  }

  firstSlotOf(set: Population): number {
    const earlier = set.kind === 'set' ? this.sets : this.sets.slice(0, this.sets.indexOf(set));
    return earlier.reduce((slots, { kind, slotCount }) => slots + (kind === 'set' ? 0 : slotCount), 0);
  }

  beginStep(gpu: Gpu): void {
    this.stepOn(gpu).hasBegun = false;
  }

  /** Before any stage uses them. The first in a step finds none. */
  ready(gpu: Gpu): void {
    if (this.stepOn(gpu).hasBegun) return;
    const { population } = this;
    const slots = Math.max(...this.sets.map((set) => this.firstSlotOf(set) + set.slotCount));
    if (slots > 2 ** SLOT_BITS) {
      throw new Error(
        `${population.label} need ${slots} places, and the limit is ${2 ** SLOT_BITS}. Use smaller pools.`,
      );
    }
    checkColumns(gpu, population, slots);
    recallColumns(gpu);
    population.slotCount = slots;
    // The scan that lists them reads the ids four at a time, and one past the end.
    columnOf(gpu, population.entityColumn).fit(roundUp(slots + 1, 4) * 4);
    growColumns(gpu, population);
    const membership = membershipOf(gpu, population);
    const columns = [population.entityColumn, ...privateColumnsOf(gpu, population)];
    for (const column of columns) recorderOf(gpu).clear(writeColumn(gpu, column));
    recorderOf(gpu).clear(membership.headcount);
    Object.assign(membership, { bound: 0, version: membership.version + 1, catchUp: () => true });
    this.stepOn(gpu).hasBegun = true;
  }

  /** After a stage has made some. */
  list(gpu: Gpu): void {
    const { population } = this;
    const sets = this.sets.filter((set) => populationsOf(population.world).has(set));
    const bound = sets.reduce((sum, set) => sum + membershipOf(gpu, set).bound, 0);
    membershipOf(gpu, population).bound = Math.min(bound, population.slotCount);
    compactPool(gpu, population);
  }
}
