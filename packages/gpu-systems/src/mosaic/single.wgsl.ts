import { defineKernel } from '../device/kernel.ts';
import { encodeColor, outputBinding } from './compose.wgsl.ts';
import { OUTLINE } from './outline.wgsl.ts';
import { declarations, VIEW } from './structs.ts';
import { sums } from './sums.wgsl.ts';
import { TILE_BINDINGS, TILE_LAYERS } from './tile.wgsl.ts';
import { WIDEST_TILE } from './tiling.ts';

const code = (): string => /* wgsl */ `
  const WIDEST_TILE = ${WIDEST_TILE};
  // How many pixels an invocation paints at once, so that their loads are in flight together.
  const BATCH = 4;

  var<workgroup> colors: array<vec4f, 256>;
  var<workgroup> counts: array<f32, 256>;
  var<workgroup> means: array<vec2u, 256>;
  var<workgroup> shares: array<f32, 256>;

  // Far quicker than a division of integers, and exact for numbers as small as a tile's.
  fn over(value: i32, by: i32) -> i32 { return i32((f32(value) + 0.5) * (1.0 / f32(by))); }

  fn placeOf(index: i32, width: i32) -> vec2i {
    let row = over(index, width);
    return vec2i(index - row * width, row);
  }

  fn pixelsOf(tile: Rect, block: vec2i) -> Rect {
    let corner = tile.low + block * view.block;
    return Rect(corner, min(corner + view.block, tile.high));
  }

  fn keepSum(at: i32, sum: Sum) {
    colors[at] = sum.color;
    counts[at] = sum.pixels;
  }

  fn sumKept(first: i32, stride: i32, count: i32) -> Sum {
    var sum = Sum();
    for (var index = 0; index < count; index++) {
      sum.color += colors[first + index * stride];
      sum.pixels += counts[first + index * stride];
    }
    return sum;
  }

  fn shareOf(block: Rect) -> f32 {
    var share = 0.0;
    for (var place = 0u; place < layerCount && share < 1.0; place++) {
      let index = listedLayer(place);
      let layer = &layers[index];
      if (layer.share > share && overlap(layer.rect, block) && covers(index, block)) { share = layer.share; }
    }
    return share;
  }

  fn findBlocks(tile: Rect, me: i32) {
    let blocks = select(0, view.blocks.x * view.blocks.y, layerCount > 0u);
    let width = view.blocks.x * view.team.x;
    let thread = placeOf(me, width);
    let mine = vec2i(over(thread.x, view.team.x), over(thread.y, view.team.y));
    let member = thread - mine * view.team;
    let works = blocks > 0 && mine.y < view.blocks.y;
    if (works) { keepSum(me, sumPixels(pixelsOf(tile, mine), member, view.team, view.block)); }
    workgroupBarrier();
    // The last few test the outlines while the first few add up.
    if (255 - me < blocks) { shares[255 - me] = shareOf(pixelsOf(tile, placeOf(255 - me, view.blocks.x))); }
    if (view.team.y > 1) {
      if (works && member.y == 0) { keepSum(me, sumKept(me, width, view.team.y)); }
      workgroupBarrier();
    }
    if (me < blocks) {
      let first = placeOf(me, view.blocks.x) * view.team;
      means[me] = packMean(sumKept(first.y * width + first.x, 1, view.team.x));
    }
    workgroupBarrier();
  }

  fn paintColumn(tile: Rect, x: i32, top: i32, stride: i32) {
    let column = over(x - tile.low.x, view.block);
    for (var y = top; y < tile.high.y; y += BATCH * stride) {
      var mixed: array<vec4f, BATCH>;
      var taken: array<f32, BATCH>;
      var leastTaken = 1.0;
      for (var k = 0; k < BATCH; k++) {
        let block = over(min(y + k * stride, tile.high.y - 1) - tile.low.y, view.block) * view.blocks.x + column;
        mixed[k] = vec4f(unpack2x16float(means[block].x), unpack2x16float(means[block].y));
        taken[k] = shares[block];
        leastTaken = min(leastTaken, taken[k]);
      }
      if (leastTaken < 1.0) {
        for (var k = 0; k < BATCH; k++) {
          let clear = textureLoad(source, vec2i(x, min(y + k * stride, tile.high.y - 1)), 0);
          if (taken[k] < 1.0) { mixed[k] = taken[k] * mixed[k] + (1.0 - taken[k]) * clear; }
        }
      }
      for (var k = 0; k < BATCH; k++) {
        if (y + k * stride < tile.high.y) { textureStore(output, vec2i(x, y + k * stride), encode(mixed[k])); }
      }
    }
  }

  // Four neighbouring invocations take a square of 2 x 2 pixels, which GPUs keep together in memory.
  fn paint(tile: Rect, me: i32) {
    let corner = tile.low & vec2i(~1);
    let width = (tile.high.x - corner.x + 1) & ~1;
    let stride = 2 * over(WIDEST_TILE, width);
    let place = placeOf(me >> 1u, width);
    let top = corner.y + 2 * place.y + (me & 1);
    let x = corner.x + place.x;
    if (2 * place.y < stride && x >= tile.low.x && x < tile.high.x) {
      paintColumn(tile, x, top + select(0, stride, top < tile.low.y), stride);
    }
  }

  @compute @workgroup_size(256)
  fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let tile = tileAt(group.xy, view.blocks * view.block);
    listLayers(tile, invocation);
    findBlocks(tile, i32(invocation));
    paint(tile, i32(invocation));
  }
`;

/** The whole pass for a frame with one size. Its tiles are made of whole blocks, so it reads each pixel only once. */
export const singleKernel = /* @__PURE__ */ defineKernel((format: GPUTextureFormat, encodesSrgb: boolean) => {
  const { cells: _, ...bindings } = TILE_BINDINGS;
  return {
    label: 'mosaic of one size',
    uniforms: { view: VIEW },
    bindings: { ...bindings, ...outputBinding(format) },
    code: [encodeColor(encodesSrgb), declarations(), OUTLINE, TILE_LAYERS, sums('single'), code()].join(''),
  };
});
