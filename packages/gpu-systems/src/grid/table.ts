import { type Column, type Grid, type GridShape, type Population, positionOf } from '@tessera-ecs/core/internal';
import { columnBytes, columnOf, readColumn, strideOf } from '../columns/column-buffer.ts';
import { currentColumn, membershipOf } from '../columns/membership.ts';
import { scan } from '../columns/scan.ts';
import { checkBytes } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch, type Kernel, WORKGROUP_SIZE } from '../device/kernel.ts';
import { memoryOf } from '../device/memory.ts';
import { recorderOf } from '../device/recorder.ts';
import { admitKernel } from './admit.wgsl.ts';
import { isHashed, type Space } from './buckets.ts';
import { countKernel, recountKernel } from './count.wgsl.ts';
import { LEFT_OUT } from './entries.wgsl.ts';
import type { GridFrame } from './frame.ts';
import { gatherKernel } from './gather.wgsl.ts';
import { mergeKernel, orderKernel, RUN, type SortKey } from './order.wgsl.ts';
import { rescatterKernel, scatterCellsKernel, scatterKernel } from './scatter.wgsl.ts';
import { REPORT } from './survey.wgsl.ts';
import { NO_CAP } from './uniforms.ts';
import { BATCH } from './walk.wgsl.ts';

const PARTS = ['counts', 'starts', 'places', 'entries', 'unordered', 'totals', 'report'] as const;

/** Up to so many entries fit in a large GPU's cache. */
const MOST_CACHED = 1_500_000;

const entryBytes = (particles: number): number => (particles + BATCH - 1) * 16;

/** For a population whose size is known beforehand. */
export function checkTableRoom({ label, slotCount }: Population, largestBinding: number): void {
  checkBytes(`sorting ${label}`, entryBytes(slotCount), largestBinding);
}

/** Whether a sort has a cap, and can apply it to those who are counted last. */
export function capOf(
  { maxPerCell, deterministic }: GridShape,
  space: Space,
): { hasCap: boolean; capsByArrival: boolean } {
  const hasCap = maxPerCell < NO_CAP;
  return { hasCap, capsByArrival: hasCap && !deterministic && !isHashed(space) };
}

/** One population sorted by one grid's cells: a counting sort, with the attributes that stages read in its order. */
export class Table {
  readonly gpu: Gpu;
  readonly grid: Grid;
  readonly population: Population;
  readonly buffers: Record<(typeof PARTS)[number], GrowingBuffer>;
  /** How often it has been filled. */
  fillings = 0;
  /** The grid as it was for the last filling. */
  frame?: GridFrame;
  private filledFrom?: string;
  /** Tells whose members `entries` holds, unless a lack of memory may have kept it from being filled. */
  private holds?: string;
  private readonly position: Column;
  private readonly snapshots = new Map<Column, { buffer: GrowingBuffer; takenFrom?: string }>();

  constructor(gpu: Gpu, grid: Grid, population: Population) {
    this.gpu = gpu;
    this.grid = grid;
    this.population = population;
    this.position = positionOf(`Grid ${grid.eid}`, population);
    const buffers = PARTS.map((part) => [
      part,
      new GrowingBuffer(gpu, `the ${part} of ${population.label} in grid ${grid.eid}`),
    ]);
    this.buffers = Object.fromEntries(buffers);
  }

  /**
   * Sorts again if the positions, the members or the grid have changed. A `gate` stands in for the headcount, and
   * leaves the table as it was if it holds 0.
   */
  refresh(frame: GridFrame, gate?: GPUBuffer): void {
    const { gpu, population } = this;
    const inputs = `${frame.version} ${membershipOf(gpu, population).version} ${columnOf(gpu, this.position).version}`;
    if (inputs === this.filledFrom) return;
    this.fill(frame, gate);
    this.filledFrom = inputs;
    this.frame = frame;
    this.fillings++;
  }

  /** A column in the table's order, laid out again if it has been written or the table refilled. */
  snapshot(column: Column): GPUBuffer {
    const { gpu, population } = this;
    const source = currentColumn(gpu, population, column);
    if (!this.snapshots.has(column)) this.freeOrphans();
    const snapshot = this.snapshots.get(column) ?? {
      buffer: new GrowingBuffer(gpu, `the sorted copy of ${column.label}`),
    };
    this.snapshots.set(column, snapshot);
    const membership = membershipOf(gpu, population);
    const buffer = snapshot.buffer.fit(columnBytes(column, this.room));
    const inputs = `${this.fillings} ${columnOf(gpu, column).version}`;
    if (inputs === snapshot.takenFrom) return buffer;
    snapshot.takenFrom = inputs;
    const resources = [membership.headcount, this.buffers.entries.fit(), source, buffer];
    dispatch(gpu, gatherKernel(gpu, strideOf(column.type)), membership.bound, [], resources);
    return buffer;
  }

  destroy(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
    for (const { buffer } of this.snapshots.values()) buffer.destroy();
  }

  /** Those of the state of stages that have been removed. */
  private freeOrphans(): void {
    for (const [column, { buffer }] of this.snapshots) {
      if (!columnOf(this.gpu, column).isFreed) continue;
      buffer.destroy();
      this.snapshots.delete(column);
    }
  }

  /** A pool's table is made whole at once, so that emitting creates nothing. */
  get room(): number {
    return this.population.kind === 'pool' ? this.population.slotCount : membershipOf(this.gpu, this.population).bound;
  }

  private fill({ shape, buckets, uniforms }: GridFrame, gate?: GPUBuffer): void {
    const { gpu, population, position, buffers } = this;
    const membership = membershipOf(gpu, population);
    const headcount = gate ?? membership.headcount;
    const length = buckets.count + LEFT_OUT.end + 1;
    const counts = buffers.counts.fit(length * 4);
    const starts = buffers.starts.fit(length * 4);
    const places = buffers.places.fit(population.slotCount * 8);
    const entries = buffers.entries.fit(entryBytes(this.room));
    const unordered = (): GPUBuffer => buffers.unordered.fit(this.room * 16);
    const positions = readColumn(gpu, position);
    const { hasCap, capsByArrival } = capOf(shape, buckets.space);
    const { failures, failed } = memoryOf(gpu);
    const members = `${membership.version} ${failures}`;
    const hasSameMembers = this.holds === members;
    this.holds = [counts, starts].some((buffer) => failed.has(buffer)) ? undefined : members;

    // Most particles are near where they were, so in their old order the sort writes to adjacent memory.
    const isFromLast = hasSameMembers && !hasCap && !shape.deterministic;
    // The scan that would have cleared them may have been skipped.
    if (failures > 0 && !isFromLast) recorderOf(gpu).clear(counts);
    const warmed = isFromLast || gate || membership.bound > MOST_CACHED ? 0 : membership.bound;

    const run = (kernel: Kernel, ...resources: GPUBuffer[]): void =>
      dispatch(gpu, kernel, membership.bound, [uniforms], [headcount, ...resources]);
    const sortCounted = (scatter: Kernel, sources: GPUBuffer[], target: GPUBuffer, cap = NO_CAP): void => {
      const sort = { target, warmed };
      scan(gpu, { counts, starts, scratch: buffers.totals, length, capped: buckets.count, cap, sort, gate });
      run(scatter, ...sources, places, starts, target, buffers.report.fit(REPORT.words * 4));
    };

    if (isFromLast) {
      run(recountKernel(gpu, buckets.space, position.type), entries, positions, counts, places, unordered());
      sortCounted(rescatterKernel(gpu), [unordered()], entries);
      return;
    }

    const sortBuckets = (key: SortKey): void => {
      run(orderKernel(gpu, buckets.space, key), unordered(), places, starts, entries);
      if (membership.bound <= RUN) return;
      const threads = Math.ceil(membership.bound / RUN) * WORKGROUP_SIZE;
      const merge = (isLast: boolean, source: GPUBuffer, target: GPUBuffer): void =>
        dispatch(
          gpu,
          mergeKernel(gpu, buckets.space, key, isLast),
          threads,
          [uniforms],
          [headcount, source, places, starts, target],
        );
      merge(false, entries, unordered());
      merge(true, unordered(), entries);
    };

    const sources = [readColumn(gpu, population.memberColumn), positions];
    run(countKernel(gpu, buckets.space, position.type, capsByArrival), ...sources, counts, places);
    if (hasCap && !capsByArrival) {
      sortCounted(scatterCellsKernel(gpu, buckets.space, position.type), sources, unordered());
      sortBuckets('cell');
      run(admitKernel(gpu), entries, starts, counts, places);
    }
    const scattered = shape.deterministic ? unordered() : entries;
    sortCounted(scatterKernel(gpu, position.type), sources, scattered, capsByArrival ? shape.maxPerCell : NO_CAP);
    if (shape.deterministic) sortBuckets('slot');
  }
}
