import type { GridShape, Vec3 } from '@tessera-ecs/core/internal';

/** How a shader finds its way through a grid. `sparse` is a box with far more cells than particles. */
export type Space = GridShape['space'] | 'sparse';

export const isHashed = (space: Space): boolean => space === 'endless' || space === 'sparse';

/**
 * How cells map to the buckets that particles are sorted into. A cell is cut into `split` bins along x, so that a
 * search can trim each row closely. The bin (x, y, z) is in bucket `x + y * strides[0] + z * strides[1]`, modulo
 * `count` where the space is hashed. Either way the bins of a row are adjacent.
 */
export interface Buckets {
  space: Space;
  split: number;
  /** A multiple of 4, and a power of 2 where hashed. */
  count: number;
  strides: [number, number];
  /** Where hashed: no two cells of a window that is at most this wide share a bucket. */
  distinctWithin: number;
}

/** Up to here, scanning every cell costs less than hashing saves. */
const DENSE_CELLS = 2 ** 20;

export function planBuckets(shape: GridShape, particles: number): Buckets {
  const [columns, rows, layers] = shape.cells;
  const cells = columns * rows * layers;
  // A cap counts whole cells.
  const finest = shape.maxPerCell === Infinity ? 4 : 1;
  const isSparse = shape.space === 'boxed' && cells > Math.max(DENSE_CELLS, particles * 2);
  if (shape.space === 'endless' || isSparse) {
    const count = 2 ** Math.max(14, Math.ceil(Math.log2(particles)));
    return {
      space: isSparse ? 'sparse' : 'endless',
      split: finest,
      count,
      ...chooseStrides(count, finest, shape.flat),
    };
  }
  const split = [4, 2].find((each) => each <= finest && cells * each <= Math.max(particles * 2, 4096)) ?? 1;
  const strides: Buckets['strides'] = [columns * split, columns * split * rows];
  return { space: shape.space, split, count: Math.ceil((cells * split) / 4) * 4, strides, distinctWithin: 0 };
}

const PLASTIC = 1.324717957244746;
const GOLDEN = 1.618033988749895;
const WIDEST_WINDOW = 256;

/**
 * Strides near these irrational shares of the table spread rows evenly, for volumes, planes and lines alike.
 * Among them it takes those that keep the widest window free of shared buckets.
 */
function chooseStrides(count: number, split: number, flat: boolean): Pick<Buckets, 'strides' | 'distinctWithin'> {
  const cells = count / split;
  const [nearY, nearZ] = (flat ? [1 / GOLDEN, 0] : [1 / PLASTIC, 1 / PLASTIC ** 2]).map((share) =>
    Math.round(cells * share),
  );
  let best = { y: 0, z: 0, width: 0 };
  for (let y = nearY; y < nearY + 24; y++) {
    for (let z = nearZ; z < nearZ + (flat ? 1 : 24); z++) {
      const width = widestWindow(cells, y, z, flat);
      if (width > best.width) best = { y, z, width };
    }
  }
  return { strides: [best.y * split, best.z * split], distinctWithin: best.width };
}

/** Widens the window a ring of rows at a time, until two rows start closer together than it is wide. */
function widestWindow(cells: number, strideY: number, strideZ: number, flat: boolean): number {
  const gap = (y: number, z: number): number => {
    const ahead = Math.abs(y * strideY + z * strideZ) % cells;
    return Math.min(ahead, cells - ahead);
  };
  let closest = cells;
  for (let width = 1; width < WIDEST_WINDOW; width++) {
    if (flat) closest = Math.min(closest, gap(width, 0));
    else for (let k = -width; k <= width; k++) closest = Math.min(closest, gap(width, k), gap(k, width));
    if (closest <= width) return width;
  }
  return WIDEST_WINDOW;
}

export const binsOf = ({ cells }: GridShape, { split }: Buckets): Vec3 => [cells[0] * split, cells[1], cells[2]];
