import type { Shape } from './shapes.ts';
import { FLAG, TILE } from './structs.ts';

/**
 * How a frame's means are found.
 * - `apart`: in a pass of their own, since blocks may straddle the tiles that are composed.
 * - `fused`: by each tile just before it is composed, which reads the frame only once.
 * - `lean`: the same where no outline is tested, in so few registers that more workgroups run at once.
 */
export type Method = 'apart' | 'fused' | 'lean';

/** Its blocks are aligned to the frame, and their sizes are known before the GPU has run. */
const isPredictable = ({ flags }: Shape): boolean => !(flags & (FLAG.travels | FLAG.sizedAcross));

const fitsTiles = (shape: Shape): boolean =>
  isPredictable(shape) && !(shape.flags & FLAG.filled) && shape.table.every(({ size }) => TILE % (size || TILE) === 0);

export function methodOf(shapes: Shape[]): Method {
  if (!shapes.every(fitsTiles)) return 'apart';
  return shapes.length > 0 && shapes.every(({ flags }) => flags & FLAG.wholeFrame) ? 'lean' : 'fused';
}

/** Whether all that the shape covers is made of whole squares of 8 pixels, aligned to the frame. */
export const isCoarse = (shape: Shape): boolean =>
  isPredictable(shape) &&
  !(shape.flags & (FLAG.byPixel | FLAG.occluded)) &&
  shape.table.every(({ size }) => size % 8 === 0);
