import type { Body } from '../body.ts';

/** One over the mass, and over each moment of inertia. */
export function mobilityOf({ collider: { mass, inertia, isPlane, geometry }, shape }: Body): number[] {
  const [x, y, z, radius] = shape.map(Math.abs);
  const squares = geometry
    ? geometry.low.map((low, axis) => (low * low + low * geometry.high[axis] + geometry.high[axis] ** 2) / 3)
    : radius > 0
      ? capsuleSquares(radius, y)
      : [x, y, z].map((half) => (half * half) / 3);
  const moments = inertia ?? squares.map((_, axis) => mass * (squares[(axis + 1) % 3] + squares[(axis + 2) % 3]));
  const turns = !isPlane || inertia !== undefined;
  return [1 / mass, 1 / mass, 1 / mass, ...moments.map((moment) => (turns && moment > 0 ? 1 / moment : 0))];
}

/** The mean of each coordinate's square, over a cylinder and the ball that its ends make. */
function capsuleSquares(radius: number, half: number): number[] {
  const ends = (2 * radius) / (2 * radius + 3 * half);
  const across = radius ** 2 * (ends / 5 + (1 - ends) / 4);
  const along = ends * (radius ** 2 / 5 + 0.75 * half * radius + half ** 2) + ((1 - ends) * half ** 2) / 3;
  return [across, along, across];
}
