import { clipOf, type MosaicFrame } from './frame.ts';
import type { Shape } from './shapes.ts';
import { FLAG, TILE } from './structs.ts';
import { WIDEST_TILE } from './tiling.ts';

/**
 * How a frame's means are found.
 * - `apart`: in a pass of their own, since blocks may straddle the tiles that are composed.
 * - `fused`: by each tile just before it is composed, which reads the frame only once.
 * - `lean`: the same where no outline is tested, in so few registers that more workgroups run at once.
 * - `single`: by tiles that are cut to fit the frame's one size, and keep the means to themselves.
 */
export type Method = 'apart' | 'fused' | 'lean' | 'single';

/** Its blocks are aligned to the frame, and their sizes are known before the GPU has run. */
const isPredictable = ({ flags }: Shape): boolean => !(flags & (FLAG.travels | FLAG.sizedAcross));

const fitsTiles = (shape: Shape): boolean =>
  isPredictable(shape) && !(shape.flags & FLAG.filled) && shape.table.every(({ size }) => TILE % (size || TILE) === 0);

/** With no shape any size will do, and this one copies quickest. */
export const firstSizeOf = (shapes: Shape[]): number => Math.min(shapes[0]?.smallest ?? 16, WIDEST_TILE);

export const hasOneSize = (shapes: Shape[]): boolean =>
  shapes.every(
    (shape) =>
      isPredictable(shape) &&
      !(shape.flags & (FLAG.filled | FLAG.byPixel)) &&
      shape.table.every(({ size }) => size === 0 || size === firstSizeOf(shapes)),
  );

/** `hasMixedSizes` says that the pass has needed more than `single`. It then keeps from it, which would only compile more. */
export function methodOf(shapes: Shape[], frame: MosaicFrame, hasMixedSizes: boolean): Method {
  const fits = shapes.every(fitsTiles);
  if (fits && shapes.length > 0 && shapes.every(({ flags }) => flags & FLAG.wholeFrame)) return 'lean';
  // Occlusion takes so many registers that a fused kernel is slow even where there is no mosaic.
  if (frame.depth) return 'apart';
  if (!hasMixedSizes && !clipOf(frame) && hasOneSize(shapes)) return 'single';
  return fits ? 'fused' : 'apart';
}

/** Whether all that the shape covers is made of whole squares of 8 pixels, aligned to the frame. */
export const isCoarse = (shape: Shape): boolean =>
  isPredictable(shape) &&
  !(shape.flags & (FLAG.byPixel | FLAG.occluded)) &&
  shape.table.every(({ size }) => size % 8 === 0);
