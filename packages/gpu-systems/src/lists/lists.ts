import { membershipOf } from '../columns/membership.ts';
import type { Slice } from '../device/arena.ts';
import { createBuffer, largestBinding, roundUp, USAGE } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch } from '../device/kernel.ts';
import { memoryOf } from '../device/memory.ts';
import { recorderOf } from '../device/recorder.ts';
import type { GridFrame } from '../grid/frame.ts';
import type { Table } from '../grid/table.ts';
import { findLargeKernel, LARGE_BYTES } from './large.wgsl.ts';
import { LIST_UNIFORMS, MOST_LARGE, TILE } from './layout.wgsl.ts';
import { makeListsKernel } from './make.wgsl.ts';
import type { ListPlan } from './options.ts';

/** A player's GPU has other uses for its memory, whatever one binding may take. */
const MOST_BYTES = 2 ** 29;

/** The neighbour lists of a table's members. */
export class Lists {
  readonly chunks: GrowingBuffer;
  /** Without, every list is marked as full. */
  haveRoom = true;
  uniforms?: Slice;
  private hasRunOut = false;
  private readonly gpu: Gpu;
  private readonly plan: ListPlan;
  private readonly tallies: GPUBuffer[];

  constructor(gpu: Gpu, plan: ListPlan) {
    this.gpu = gpu;
    this.plan = plan;
    this.chunks = new GrowingBuffer(gpu, `the neighbour lists of ${plan.population.label}`);
    const tally = (): GPUBuffer => createBuffer(gpu, 'the large particles', LARGE_BYTES, USAGE.storage);
    this.tallies = plan.size ? [tally(), tally()] : [];
  }

  /** `plane` has the sizes. With a `gate` it makes them again, as they were laid out before. */
  make(table: Table, frame: GridFrame, plane: GPUBuffer, gate?: GPUBuffer): void {
    const { gpu, plan, tallies } = this;
    if (!gate) this.layOut(table, frame);
    const { headcount, bound } = membershipOf(gpu, plan.population);
    const uniforms = [frame.uniforms, this.uniforms as Slice];
    const common = [gate ?? headcount, table.buffers.starts.fit()];
    const { sizeLane } = plan;
    if (plan.size && bound > 0) {
      tallies.reverse();
      dispatch(gpu, findLargeKernel(gpu, sizeLane), bound, uniforms, [...common, plane, ...tallies]);
    }
    dispatch(gpu, makeListsKernel(gpu, frame.buckets.space, sizeLane), bound, uniforms, [
      ...common,
      table.buffers.entries.fit(),
      this.chunks.fit(),
      ...(plan.size ? [plane, tallies[0]] : []),
    ]);
  }

  destroy(): void {
    this.chunks.destroy();
    for (const tally of this.tallies) recorderOf(this.gpu).retire(tally);
  }

  private layOut({ room }: Table, { shape }: GridFrame): void {
    const { gpu, plan } = this;
    if (!this.hasRunOut && memoryOf(gpu).failed.has(this.chunks.fit())) {
      this.hasRunOut = true;
      this.chunks.destroy();
    }
    const wanted = Math.max(Math.ceil((plan.room + 1) / 4), 2);
    const lists = roundUp(room, TILE);
    const bytesOf = (chunks: number): number => (lists * chunks + (plan.size ? 1 + MOST_LARGE : 0)) * 16;
    this.haveRoom = !this.hasRunOut && bytesOf(wanted) <= Math.min(largestBinding(gpu), MOST_BYTES);
    const chunks = this.haveRoom ? wanted : 1;
    this.chunks.fit(bytesOf(chunks));
    this.uniforms = recorderOf(gpu).uniforms(LIST_UNIFORMS, {
      radius: plan.radius(),
      skin: this.haveRoom ? plan.skin : 0,
      drift: plan.drift,
      ordinary: Math.min(...shape.cellSize, 1e18) / 2,
      chunks,
      large: lists * chunks,
    });
  }
}
