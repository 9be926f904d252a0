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
      var unhidden: array<f32, STRIP>;
      if (HAS_DEPTH && REPEAT == 1) { unhidden = unhiddenShares(rank, grid, strip); }
      leastTaken = 1.0;
      for (var at = 0; at < STRIP / REPEAT; at++) {
        let pixel = pixelOf(strip, at * REPEAT);
        let isReached = has(top.rows, 1u << u32(at * REPEAT)) && (!CLIPS || isInViewport(pixel));
        let cell = cells[select(0, cellOf(grid, blockAt(grid, pixel)), isReached)];
        var share = bitcast<f32>(cell.z);
        if (HAS_DEPTH && REPEAT == 1) { share = max(share, min(bitcast<f32>(cell.w), unhidden[at])); }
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

  fn rowsWithin(strip: vec2i, rect: Rect) -> u32 { return rowsAbove(strip, rect.high.y) & ~rowsAbove(strip, rect.low.y); }

  fn boundsOf(strip: vec2i) -> Rect { return Rect(strip, pixelOf(strip, STRIP - 1) + 1); }

  fn topBelow(rank: u32, strip: vec2i) -> Top {
    var top = Top();
    var lowest = rank;
    for (var place = 0u; place < layerCount; place++) {
      let index = listedLayer(place);
      let rect = layers[index].rect;
      let layerRank = layers[index].rank;
      if (layerRank >= rank || !overlap(rect, boundsOf(strip))) { continue; }
      lowest = min(lowest, layerRank);
      if (layerRank < top.rank) { continue; }
      let rows = rowsWithin(strip, rect);
      top = Top(index, layerRank, rows | select(0u, top.rows, layerRank == top.rank), false);
    }
    top.isLast = top.rank <= lowest;
    return top;
  }

  fn isInViewport(pixel: vec2i) -> bool { return all((pixel >= view.clip.xy) & (pixel < view.clip.zw)); }

  // The rows at which a capsule shows, or whose block it touches while the scene does not stand in front of it.
  fn unhiddenRows(capsule: Capsule, grid: Grid, strip: vec2i, rows: u32, depths: array<f32, STRIP>) -> u32 {
    let nearest = min(depthOf(capsule.start), depthOf(capsule.end)) - capsule.radius * length(view.toDepth.xyz);
    var shown = 0u;
    var hidden = 0u;
    for (var row = 0; row < STRIP; row++) {
      let pixel = pixelOf(strip, row);
      shown |= u32(showsAt(capsule, pixel, depths[row])) << u32(row);
      // Outside the outline, the scene has to be nearer than all of the capsule.
      hidden |= u32((depths[row] < nearest) | rayHits(capsule, vec2f(pixel) + 0.5, ENDLESS)) << u32(row);
    }
    hidden &= rows & ~shown;
    for (var left = select(0u, hidden, view.margin > 0); left != 0u; left &= left - 1u) {
      let row = firstTrailingBit(left);
      let pixel = pixelOf(strip, i32(row));
      if (shows(capsule, Rect(pixel, pixel + 1), vec2i(), 1)) { hidden ^= 1u << row; }
    }
    for (var left = rows & ~shown & ~hidden; left != 0u;) {
      let block = pixelsOf(grid, blockAt(grid, pixelOf(strip, i32(firstTrailingBit(left)))));
      let within = left & rowsAbove(strip, block.high.y);
      if (touches(capsule, block)) { shown |= within; }
      left ^= within;
    }
    return shown & rows;
  }

  // For each row, the largest share among the occluded layers of a rank that nothing hides there.
  fn unhiddenShares(rank: u32, grid: Grid, strip: vec2i) -> array<f32, STRIP> {
    // Loaded together and once, since a pixel at a time waits far longer for its depth than it works with it.
    var depths: array<f32, STRIP>;
    for (var row = 0; row < STRIP; row++) { depths[row] = sceneDepth(min(pixelOf(strip, row), view.size - 1)); }
    var shares: array<f32, STRIP>;
    for (var place = 0u; place < layerCount; place++) {
      let layer = &layers[listedLayer(place)];
      if (layer.rank != rank || !isOccluded(layer.flags) || !overlap(layer.rect, boundsOf(strip))) { continue; }
      let rows = unhiddenRows(layer.capsule, grid, strip, rowsWithin(strip, layer.rect), depths);
      for (var row = 0; row < STRIP; row++) {
        if (has(rows, 1u << u32(row))) { shares[row] = max(shares[row], layer.share); }
      }
    }
    return shares;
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
