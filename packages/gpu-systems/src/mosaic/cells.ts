import { LARGEST_BLOCK, SMALLEST_BLOCK } from '@tessera-ecs/core/internal';
import type { Shape } from './shapes.ts';
import { FLAG } from './structs.ts';

/**
 * The cell buffer holds a grid over the whole frame for each block size, which all the mosaics of that size share,
 * so it cannot overflow. Behind those is room for the mosaics that travel or are filled, which need their own.
 */
export interface CellPlan {
  firstOwnCell: number;
  ownCells: number;
  total: number;
}

/** Where each size's shared grid begins. The largest come first, so that unused small sizes take no memory. */
export function firstCellsBySize(width: number, height: number): Int32Array<ArrayBuffer> {
  const firsts = new Int32Array(LARGEST_BLOCK + 1);
  for (let size = LARGEST_BLOCK; size >= SMALLEST_BLOCK; size--) {
    firsts[size - 1] = firsts[size] + Math.ceil(width / size) * Math.ceil(height / size);
  }
  return firsts;
}

export function planCells(shapes: Shape[], firsts: Int32Array, width: number, height: number): CellPlan {
  // A travelling grid can straddle one more block each way than the frame's own.
  const cellsFor = (size: number): number => (Math.ceil(width / size) + 1) * (Math.ceil(height / size) + 1);
  let smallest = LARGEST_BLOCK;
  let wanted = 0;
  for (const shape of shapes) {
    if (!(shape.flags & FLAG.filled)) smallest = Math.min(smallest, shape.smallest);
    if (shape.flags & (FLAG.travels | FLAG.filled))
      wanted += Math.min(shape.table.length, 2) * cellsFor(shape.smallest);
  }
  const firstOwnCell = firsts[smallest - 1];
  const ownCells = Math.min(wanted, cellsFor(SMALLEST_BLOCK) + cellsFor(SMALLEST_BLOCK + 1));
  return { firstOwnCell, ownCells, total: firstOwnCell + ownCells + (wanted > 0 ? 2 * shapes.length : 0) };
}
