import type { Column } from '@tessera-ecs/core/internal';
import { columnOf, readColumn, writeColumn } from '../columns/column-buffer.ts';
import { HEADCOUNT_BYTES } from '../columns/headcount.wgsl.ts';
import { type Borrower, loanOf, recallColumns } from '../columns/loans.ts';
import { membershipOf } from '../columns/membership.ts';
import type { Slice } from '../device/arena.ts';
import { createBuffer, USAGE } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { dispatch, type Kernel } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import type { GridFrame } from '../grid/frame.ts';
import type { Table } from '../grid/table.ts';
import { tableOf } from '../grid/tables.ts';
import { borrowKernel, giveBackKernel } from './carry.wgsl.ts';
import { Lists } from './lists.ts';
import type { ListPlan } from './options.ts';
import { maskOf } from './packing.ts';

/** A plane that a stage changes while others read it is written to its spare, and the two then change places. */
export interface Plane {
  now: Column;
  spare: Column;
}

/** What a group carries its particles in. */
export interface Cargo {
  plan: ListPlan;
  planes: Plane[];
  /** The carried columns that any of its stages writes. */
  written: Set<Column>;
}

export const giveBackOf = (gpu: Gpu, { plan: { packing }, written }: Cargo): Kernel =>
  giveBackKernel(gpu, packing.shape, maskOf(packing, written));

/**
 * Keeps particles in cell order through a step, and their lists fresh. Only the GPU knows when they have moved too far,
 * so a check records all the work of sorting again with a gate for its headcount: 0, unless a stage has opened it.
 */
export class Keeper implements Borrower {
  readonly lists: Lists;
  /** What stages have done to the particles since they were borrowed. */
  private isChanged = false;
  private hasMoved = false;
  /** The grid as it was when they were borrowed. */
  frame?: GridFrame;
  /** What a plane needs. One that has grown has more, and a spare that went by that would outgrow it in turn. */
  planeBytes = 0;
  private readonly gpu: Gpu;
  private readonly plan: ListPlan;
  private readonly cargo: Cargo;
  private readonly gates: GPUBuffer[];
  private isCheckDue = false;
  private isCheckNext = false;

  constructor(gpu: Gpu, cargo: Cargo) {
    this.gpu = gpu;
    this.cargo = cargo;
    this.plan = cargo.plan;
    this.lists = new Lists(gpu, cargo.plan);
    const usage = USAGE.uniform | USAGE.storage;
    this.gates = [0, 1].map(() => createBuffer(gpu, 'the check of some neighbour lists', HEADCOUNT_BYTES, usage));
  }

  get isHolding(): boolean {
    return loanOf(this.gpu).to === this;
  }

  /** The gate of the next check. */
  get gate(): GPUBuffer {
    return this.gates[0];
  }

  /** Whether a stage that moves particles now has to see how far they have come. */
  get isWatching(): boolean {
    return this.plan.every === 1 || this.isCheckDue || this.isCheckNext;
  }

  get uniforms(): Slice {
    return this.lists.uniforms as Slice;
  }

  beginIteration(iteration: number, iterations: number): void {
    const { every } = this.plan;
    this.isCheckDue ||= iteration % every === 0;
    this.isCheckNext = (iteration + 1) % every === 0 && iteration + 1 < iterations;
  }

  /** Before a stage follows the lists. */
  ready(frame: GridFrame): void {
    const { gpu, gates, hasMoved } = this;
    if (!this.isHolding || (hasMoved && !this.lists.haveRoom)) {
      recallColumns(gpu);
      this.borrow(frame);
      this.frame = frame;
      loanOf(gpu).to = this;
    } else if (hasMoved && this.isCheckDue) {
      this.writeBack(this.gate);
      this.borrow(frame, this.gate);
      gates.reverse();
    }
    this.isCheckDue = false;
  }

  giveBack(): void {
    this.writeBack();
    this.isChanged = this.hasMoved = false;
  }

  noteChange(moves: boolean): void {
    this.isChanged = true;
    this.hasMoved ||= moves;
    this.isCheckDue ||= moves && this.plan.every === 1;
  }

  destroy(): void {
    const { gpu } = this;
    if (this.isHolding) recallColumns(gpu);
    this.lists.destroy();
    for (const gate of this.gates) recorderOf(gpu).retire(gate);
    for (const { now, spare } of this.cargo.planes) for (const column of [now, spare]) columnOf(gpu, column).destroy();
  }

  private get table(): Table {
    return tableOf(this.gpu, this.plan.grid, this.plan.population);
  }

  private borrow(frame: GridFrame, gate?: GPUBuffer): void {
    const { gpu, table, plan } = this;
    const { headcount, bound } = membershipOf(gpu, plan.population);
    table.refresh(frame, gate);
    this.planeBytes = table.room * 16;
    const planes = this.cargo.planes.map(({ now }) => columnOf(gpu, now).fit(this.planeBytes));
    const kernel = borrowKernel(gpu, plan.packing.shape);
    const columns = plan.packing.columns.map((column) => readColumn(gpu, column));
    dispatch(gpu, kernel, bound, [], [gate ?? headcount, table.buffers.entries.fit(), ...planes, ...columns]);
    this.lists.make(table, frame, planes[plan.sizePlane], gate);
  }

  private writeBack(gate?: GPUBuffer): void {
    const { gpu, plan } = this;
    if (!this.isChanged) return;
    const { headcount, bound } = membershipOf(gpu, plan.population);
    const changed = plan.packing.columns.filter((column) => this.cargo.written.has(column));
    dispatch(
      gpu,
      giveBackOf(gpu, this.cargo),
      bound,
      [],
      [
        gate ?? headcount,
        this.table.buffers.entries.fit(),
        ...this.cargo.planes.map(({ now }) => readColumn(gpu, now)),
        ...changed.map((column) => writeColumn(gpu, column)),
        this.gates[gate ? 1 : 0],
      ],
    );
  }
}
