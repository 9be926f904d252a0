import { columnOf } from '../columns/column-buffer.ts';
import { currentColumn } from '../columns/roster.ts';
import type { Gpu } from '../device/gpu.ts';
import type { GrowingBuffer } from '../device/growing-buffer.ts';
import { recorderOf } from '../device/recorder.ts';
import { tableOf } from '../grid/tables.ts';
import type { Recipe } from './recipe/recipe.ts';
import type { StageArray } from './shader/arrays.ts';
import type { Shader } from './shader/shader.ts';

/** The buffers behind a shader's arrays, for one run. */
export interface BoundArrays {
  buffers: GPUBuffer[];
  /** Where each spilled array starts, in words. */
  starts: Record<string, number>;
  /** Has to follow the dispatch. */
  finish(): void;
}

function bufferOf(gpu: Gpu, { grid }: Recipe, array: StageArray): GPUBuffer {
  const { population } = array;
  if (array.column && array.kind !== 'snapshot') return currentColumn(gpu, population, array.column);
  const table = tableOf(gpu, grid as NonNullable<typeof grid>, population);
  return array.column ? table.snapshot(array.column) : table.buffers[array.kind].fit();
}

/** Records whatever brings the arrays up to date. The tables have to be fresh. */
export function bindArrays(gpu: Gpu, recipe: Recipe, { bound, spilled }: Shader, spill: GrowingBuffer): BoundArrays {
  const buffers = bound.map((array) => bufferOf(gpu, recipe, array));
  let bytes = 0;
  const copies = spilled.map((array) => {
    const buffer = bufferOf(gpu, recipe, array);
    bytes += buffer.size;
    return { array, buffer, offset: bytes - buffer.size };
  });
  const recorder = recorderOf(gpu);
  if (copies.length > 0) buffers.push(spill.fit(bytes));
  for (const { buffer, offset } of copies) recorder.copy(buffer, 0, spill.fit(), offset, buffer.size);

  const finish = (): void => {
    for (const { array, buffer, offset } of copies) {
      if (array.kind === 'written') recorder.copy(spill.fit(), offset, buffer, 0, buffer.size);
    }
    for (const array of [...bound, ...spilled]) if (array.kind === 'written') columnOf(gpu, array.column).version++;
  };
  return { buffers, starts: Object.fromEntries(copies.map(({ array, offset }) => [array.name, offset / 4])), finish };
}
