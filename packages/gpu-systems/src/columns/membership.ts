import { type Column, type Population, populationsOf } from '@tessera-ecs/core/internal';
import { checkBinding, createBuffer, USAGE } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch } from '../device/kernel.ts';
import { ownedBy } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';
import { addTask } from '../device/tasks.ts';
import { columnBytes, columnOf, readColumn, writeColumn } from './column-buffer.ts';
import { HEADCOUNT_BYTES } from './headcount.wgsl.ts';
import { invertKernel } from './invert.wgsl.ts';

/** Who is in a set or a pool, on the GPU. */
export interface Membership {
  readonly headcount: GPUBuffer;
  /**
   * No more than this many are members, so this many threads cover them. It is exact for a set, and trails a pool's
   * deaths by a frame or two. An indirect dispatch would not, but costs the main thread far more.
   */
  bound: number;
  /** How many have ever been offered to a pool. */
  births: number;
  /** Rises when members join or leave. */
  version: number;
  /** The version that the index column was last worked out for. */
  indexed: number;
  /** The columns that stages keep for the members, each with the column whose pushes zero it too, if any. */
  readonly privateColumns: Map<Column, Column | undefined>;
  /**
   * Missing until the population has reached this device, and nothing may come down before that. For `settle`: brings
   * up what it can between frames, and says whether that was all that the game has changed since the last.
   */
  catchUp?: () => boolean;
  /** A lack of memory may have kept a pool's members from being listed. */
  isUnlisted?: boolean;
  destroy(): void;
}

const columnsOf = (population: Population): Column[] => [
  population.memberColumn,
  population.entityColumn,
  ...[...population.attributes.values()].map((attribute) => attribute.column),
];

export const membershipOf = /* @__PURE__ */ ownedBy((gpu: Gpu, population: Population): Membership => {
  addTask(gpu.world, 'regainMemory', regainMemory);
  const usage = USAGE.uniform | USAGE.storage | USAGE.copySource | USAGE.copyTarget;
  const headcount = createBuffer(gpu, `the count of ${population.label}`, HEADCOUNT_BYTES, usage);
  const destroy = (): void => {
    const others = [...populationsOf(gpu.world)].filter((other) => other !== population);
    for (const column of [...columnsOf(population), population.indexColumn]) {
      // A shared column passes to another set, which needs a membership to free it in its turn.
      const heir = others.find((other) => columnsOf(other).includes(column));
      if (heir) membershipOf(gpu, heir);
      else columnOf(gpu, column).destroy();
    }
    recorderOf(gpu).retire(headcount);
  };
  return { headcount, bound: 0, births: 0, version: 0, indexed: -1, privateColumns: new Map(), destroy };
});

/** Whatever is derived from members is made again. Those who have lost a column start as on a new device. */
function regainMemory(gpu: Gpu): void {
  const regained = GrowingBuffer.regain(gpu);
  if (regained.length === 0) return;
  for (const population of populationsOf(gpu.world)) {
    const membership = membershipOf(gpu, population);
    membership.version++;
    membership.isUnlisted = true;
    if (columnsOf(population).some((column) => regained.includes(columnOf(gpu, column))))
      membership.catchUp = undefined;
  }
}

/** Whether what was asked for after the next frame can be read now: in that frame, or in a `settle` with no changes. */
export function canAnswer(gpu: Gpu, population: Population, when: 'send' | 'catchUp'): boolean {
  const { catchUp } = membershipOf(gpu, population);
  return catchUp !== undefined && (when === 'send' || catchUp());
}

export function checkColumns(gpu: Gpu, population: Population, slotCount: number): void {
  for (const column of columnsOf(population)) checkBinding(gpu, column.label, columnBytes(column, slotCount));
}

export function growColumns(gpu: Gpu, population: Population): void {
  for (const column of columnsOf(population)) columnOf(gpu, column).fit(columnBytes(column, population.slotCount));
}

/** A column's buffer, for reading. Indices are worked out only for stages that name them. */
export function currentColumn(gpu: Gpu, population: Population, column: Column): GPUBuffer {
  const membership = membershipOf(gpu, population);
  if (column === population.indexColumn && membership.indexed !== membership.version) {
    membership.indexed = membership.version;
    columnOf(gpu, column).fit(columnBytes(column, population.slotCount));
    const resources = [membership.headcount, readColumn(gpu, population.memberColumn), writeColumn(gpu, column)];
    dispatch(gpu, invertKernel(gpu), membership.bound, [], resources);
  }
  return readColumn(gpu, column);
}
