import { checkNumber, checkOptions, checkVector } from '@tessera-ecs/core/internal';

/** Where newborns appear, centred on the emitter's pose and turned with it. */
export type EmitterShape =
  | 'point'
  | { /** The edges of a box, filled at random. */ box: ArrayLike<number> }
  | { /** The radius of a ball, filled at random. */ sphere: number }
  | { /** The points along each axis, which are taken in turn. */ lattice: ArrayLike<number>; spacing: number };

/** Every shape is the sum of these three, so one shader serves all. */
export interface Spread {
  box: number[];
  sphere: number;
  lattice: number[];
  spacing: number;
}

export function checkShape(caller: string, shape: EmitterShape): Spread {
  const point: Spread = { box: [0, 0, 0], sphere: 0, lattice: [1, 1, 1], spacing: 0 };
  if (shape === 'point') return point;
  const what = `${caller}: shape`;
  const kinds =
    typeof shape === 'object' && shape !== null ? ['box', 'sphere', 'lattice'].filter((kind) => kind in shape) : [];
  if (kinds.length !== 1)
    throw new Error(`${what} has to be one of 'point', { box }, { sphere } and { lattice, spacing }.`);
  checkOptions(what, shape, 'lattice' in shape ? ['lattice', 'spacing'] : kinds);
  if ('box' in shape) return { ...point, box: checkVector(`${what}.box`, shape.box, 3, 'nonNegative') };
  if ('sphere' in shape) return { ...point, sphere: checkNumber(`${what}.sphere`, shape.sphere, 'nonNegative') };
  const lattice = checkVector(`${what}.lattice`, shape.lattice, 3, 'count');
  checkNumber(`${what}.lattice: the number of points`, lattice[0] * lattice[1] * lattice[2], 'finite', 2 ** 31);
  return { ...point, lattice, spacing: checkNumber(`${what}.spacing`, shape.spacing, 'positive') };
}
