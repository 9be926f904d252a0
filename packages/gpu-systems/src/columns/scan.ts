import { roundUp } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import type { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch, WORKGROUP_SIZE } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { prefixKernel, SCAN_UNIFORMS, totalKernel, WARMED_EACH } from './scan.wgsl.ts';

export interface Scan {
  counts: GPUBuffer;
  /** Gets the sum of the counts before each. */
  starts: GPUBuffer;
  scratch: GrowingBuffer;
  /** A multiple of 4, as is `capped`. */
  length: number;
  /** The first `capped` counts are taken as at most `cap`. */
  capped: number;
  cap: number;
  /**
   * For a counting sort. It leaves the counts at zero for the next one, and zeroes the first `warmed` quads of the
   * target. That brings them into the cache unread, where each scattered write would have to fetch its line first.
   */
  sort?: { target: GPUBuffer; warmed: number };
  /** A headcount. Nothing is done if it holds 0. */
  gate?: GPUBuffer;
}

const MOST_GROUPS = 1024;

/** Reduce, then scan: workgroups cannot wait for one another, which rules out a single pass. */
export function scan(gpu: Gpu, { counts, starts, scratch, length, capped, cap, sort, gate }: Scan): void {
  const quads = length / 4;
  const quadsPerGroup = roundUp(quads / MOST_GROUPS, WORKGROUP_SIZE);
  const groups = Math.ceil(quads / quadsPerGroup);
  const totals = scratch.fit(MOST_GROUPS * 4);
  const warmed = sort?.warmed ?? 0;
  const uniforms = [
    recorderOf(gpu).uniforms(SCAN_UNIFORMS, { quads, quadsPerGroup, cappedQuads: capped / 4, cap, warmed }),
  ];
  const gates = gate ? [gate] : [];
  // Nobody needs the total of the last share.
  dispatch(gpu, totalKernel(gpu, !!gate), (groups - 1) * WORKGROUP_SIZE, uniforms, [counts, totals, ...gates]);
  const threads = groups * WORKGROUP_SIZE + Math.ceil(warmed / WARMED_EACH);
  const resources = [counts, totals, starts, ...(sort ? [sort.target] : []), ...gates];
  dispatch(gpu, prefixKernel(gpu, !!sort, !!gate), threads, uniforms, resources);
}
