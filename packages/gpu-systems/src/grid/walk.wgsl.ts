/** A search loads this many entries at once, so that their latencies overlap. A table has room for the overshoot. */
export const BATCH = 4;

/**
 * Walks a window's rows two at a time, from both ends. A particle that is far from one row is close to the opposite
 * one, so pairs are about equally long for all threads, and fewer of them sit idle.
 */
export const WALK = /* wgsl */ `
// Two ranges of buckets, and two more where the rows wrap around.
struct Tessera_Rows { now: vec4u, later: vec4u }

fn tessera_pairsOf(window: Tessera_Window) -> i32 {
  let rows = window.last.yz - window.first.yz + 1;
  return (rows.x * rows.y + 1) >> 1u;
}

fn tessera_nextRows(window: Tessera_Window, at: ptr<function, vec2i>) -> Tessera_Rows {
  let row = *at;
  let opposite = window.first.yz + window.last.yz - row;
  let one = tessera_row(window, row.x, row.y);
  let two = select(tessera_row(window, opposite.x, opposite.y), vec4u(), all(opposite == row));
  *at = select(row + vec2i(1, 0), vec2i(window.first.y, row.y + 1), row.x == window.last.y);
  return Tessera_Rows(vec4u(one.xy, two.xy), vec4u(one.zw, two.zw));
}

// For two ranges of entries: the batches of the first, and those of both.
fn tessera_batchesOf(ranges: vec4u) -> vec2u {
  let each = (ranges.yw - ranges.xz + ${BATCH - 1}u) / ${BATCH}u;
  return vec2u(each.x, each.x + each.y);
}

fn tessera_hasLater(rows: Tessera_Rows) -> bool {
  return any(rows.later.xz != rows.later.yw);
}

const tessera_NO_ROWS = vec4u();
`;
