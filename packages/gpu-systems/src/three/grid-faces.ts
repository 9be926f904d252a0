import type { GridShape } from '@tessera-ecs/core/internal';

/** How many cells of an endless grid are drawn on each side of its pose. */
export const ENDLESS_REACH = 4;

/** Along each of the grid's axes, where the faces of the drawn cells are, measured from the pose. */
export function drawnFaces({ space, flat, size, cells, cellSize, pivot }: GridShape): number[][] {
  return [0, 1, 2].map((axis) => {
    if (flat && axis === 2) return [0];
    if (space === 'endless')
      return Array.from({ length: ENDLESS_REACH * 2 + 1 }, (_, face) => (face - ENDLESS_REACH) * cellSize[axis]);
    return Array.from(
      { length: cells[axis] + 1 },
      (_, face) => Math.min(face * cellSize[axis], size[axis]) - pivot[axis] * size[axis],
    );
  });
}
