/** How the kernel for one size shares a frame out. */
export interface Tiling {
  block: number;
  /** How many invocations add up one block, each way. */
  team: number[];
  /** How many blocks a workgroup takes, each way. */
  blocks: number[];
}

/** A workgroup paints so many columns at once, and its tile is no wider. */
export const WIDEST_TILE = 128;

/** Short rows are slow to read. */
const NARROWEST_TILE = 48;
const INVOCATIONS = 256;

/** Each member gets up to 4 columns and about 30 pixels, and the tile is shaped to leave few invocations idle. */
export function tilingOf(block: number): Tiling {
  const columns = 2 ** Math.max(Math.ceil(Math.log2(block / 4)), 0);
  const rows = Math.max(block <= 3 * columns ? Math.min(columns / 4, 4) : Math.min(columns / 2, 8), 1);
  const teams = INVOCATIONS / (columns * rows);
  const busy = (across: number): number => {
    const width = across * block + ((across * block) % 2);
    return across * Math.floor(teams / across) * Math.floor(WIDEST_TILE / width) * across * block;
  };
  let best = Math.ceil(NARROWEST_TILE / block);
  for (let across = best; across * block <= WIDEST_TILE; across++) if (busy(across) >= busy(best)) best = across;
  return { block, team: [columns, rows], blocks: [best, Math.floor(teams / best)] };
}
