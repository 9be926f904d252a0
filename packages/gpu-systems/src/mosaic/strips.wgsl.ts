import type { Method } from './methods.ts';

/** `repeat` pixels in a row of the strip are known to lie in the same blocks, and are mixed once. */
const composer = (name: string, repeat: number): string => /* wgsl */ `
  fn ${name}(strip: vec2i) {
    const REPEAT = ${repeat};
    var colors: array<vec4f, STRIP / REPEAT>;
    var taken: array<f32, STRIP / REPEAT>;
    var leastTaken = 0.0;
    var rank = ABOVE_ALL;
    loop {
      let top = topBelow(rank, strip);
      if (top.rank == 0u) { break; }
      rank = top.rank;
      let grid = layers[top.layer].grid;
      leastTaken = 1.0;
      for (var at = 0; at < STRIP / REPEAT; at++) {
        let pixel = pixelOf(strip, at * REPEAT);
        let isReached = has(top.rows, 1u << u32(at * REPEAT)) && (!CLIPS || isInViewport(pixel));
        let cell = cells[select(0, cellOf(grid, blockAt(grid, pixel)), isReached)];
        var share = bitcast<f32>(cell.z);
        if (HAS_DEPTH && REPEAT == 1 && isReached && cell.w > cell.z) {
          share = max(share, min(bitcast<f32>(cell.w), unhiddenShare(rank, pixel, pixelsOf(grid, blockAt(grid, pixel)))));
        }
        if (CUTS_PIXELS && REPEAT == 1) { share = max(share, cutShare(rank, pixel)); }
        share = select(0.0, min(share, 1.0 - taken[at]), isReached);
        colors[at] += share * vec4f(unpack2x16float(cell.x), unpack2x16float(cell.y));
        taken[at] += share;
        leastTaken = min(leastTaken, taken[at]);
      }
      if (top.isLast || leastTaken >= ALL) { break; }
    }

    var mixed: array<vec4f, STRIP>;
    for (var row = 0; row < STRIP; row++) { mixed[row] = colors[row / REPEAT]; }
    if (leastTaken < ALL) {
      for (var row = 0; row < STRIP; row++) {
        let clear = textureLoad(source, min(pixelOf(strip, row), view.size - 1), 0);
        if (taken[row / REPEAT] < ALL) { mixed[row] += (1.0 - taken[row / REPEAT]) * clear; }
      }
    }
    for (var row = 0; row < STRIP; row++) {
      if (pixelOf(strip, row).y < view.size.y) { textureStore(output, pixelOf(strip, row), encode(mixed[row])); }
    }
  }
`;

/** From the highest rank down, each grid takes its share of what is left of a pixel. The source gets the rest. */
export const strips = (method: Method): string => /* wgsl */ `
  // How many pixels of a column an invocation takes at once, so as to go through the tile's list less often.
  const STRIP = ${method === 'lean' ? 4 : 8};
  // The two shares of a fade may add up to a hair under 1, which must not let the source through.
  const ALL = 1.0 - 1e-6;

  // The top grid among those left. rows has a bit for each of a strip's pixels for which it has a cell this frame.
  struct Top { layer: u32, rank: u32, rows: u32, isLast: bool }

  // A strip takes every other row, and its neighbour the rest. GPUs keep pairs of rows together in memory, and
  // stores that write half of each pair take over twice as long.
  fn pixelOf(strip: vec2i, row: i32) -> vec2i { return vec2i(strip.x, strip.y + 2 * row); }

  fn rowsAbove(strip: vec2i, y: i32) -> u32 { return (1u << u32(clamp((y - strip.y + 1) >> 1u, 0, STRIP))) - 1u; }

  fn topBelow(rank: u32, strip: vec2i) -> Top {
    var top = Top();
    var lowest = rank;
    for (var place = 0u; place < layerCount; place++) {
      let index = listedLayer(place);
      let rect = layers[index].rect;
      let layerRank = layers[index].rank;
      if (layerRank >= rank || !overlap(rect, Rect(strip, pixelOf(strip, STRIP - 1) + 1))) { continue; }
      lowest = min(lowest, layerRank);
      if (layerRank < top.rank) { continue; }
      let rows = rowsAbove(strip, rect.high.y) & ~rowsAbove(strip, rect.low.y);
      top = Top(index, layerRank, rows | select(0u, top.rows, layerRank == top.rank), false);
    }
    top.isLast = top.rank <= lowest;
    return top;
  }

  fn isInViewport(pixel: vec2i) -> bool { return all((pixel >= view.clip.xy) & (pixel < view.clip.zw)); }

  // The largest share among the occluded layers of a rank that touch a block, and that nothing hides at this pixel of it.
  fn unhiddenShare(rank: u32, pixel: vec2i, block: Rect) -> f32 {
    var share = 0.0;
    for (var place = 0u; place < layerCount; place++) {
      let layer = &layers[listedLayer(place)];
      if (layer.rank != rank || layer.share <= share || !isOccluded(layer.flags) || !overlap(layer.rect, block)) { continue; }
      if (!isHidden(layer.capsule, pixel) && touches(layer.capsule, block)) { share = layer.share; }
    }
    return share;
  }

  // The largest share among the layers of a rank that are cut along their outline and cover this pixel.
  fn cutShare(rank: u32, pixel: vec2i) -> f32 {
    let square = Rect(pixel, pixel + 1);
    var share = 0.0;
    for (var place = 0u; place < layerCount; place++) {
      let index = listedLayer(place);
      let layer = &layers[index];
      if (layer.rank != rank || !has(layer.flags, BY_PIXEL) || !overlap(layer.rect, square)) { continue; }
      if (covers(index, square) && (!has(layer.flags, OCCLUDED) || shows(layer.capsule, square, vec2i(), 1))) {
        share = max(share, layer.share);
      }
    }
    return share;
  }

  ${composer('composeStrip', 1)}
  ${composer('composeCoarseStrip', 4)}
`;
