import type { Binding } from '../device/kernel.ts';

export const TILE_BINDINGS: Record<string, Binding> = {
  bounds: ['read', 'array<Rect>'],
  layers: ['read', 'array<Layer>'],
  cells: ['read_write', 'array<Cell>'],
  source: [{ texture: { sampleType: 'unfilterable-float' } }, 'texture_2d<f32>'],
};

/**
 * Lists the layers that reach a workgroup's tile, and says what they cover. Each workgroup makes its own list,
 * which costs less than a pass of binning. It needs `OUTLINE`, and 256 invocations.
 */
export const TILE_LAYERS = /* wgsl */ `
  const LIST_ROOM = 512u;

  var<workgroup> list: array<u32, LIST_ROOM>;
  var<workgroup> listed: atomic<u32>;
  var<private> layerCount: u32;
  var<private> overflowed: bool;

  fn tileAt(place: vec2u, size: vec2i) -> Rect { return inFrame(Rect(vec2i(place) * size, vec2i(place + 1u) * size)); }

  fn blockAt(grid: Grid, pixel: vec2i) -> vec2i {
    return vec2i((vec2u(pixel - grid.origin) * grid.multiplier) >> vec2u(grid.shift));
  }

  fn cellOf(grid: Grid, block: vec2i) -> i32 { return grid.firstCell + block.y * grid.columns + block.x; }

  fn listLayers(tile: Rect, invocation: u32) {
    for (var shape = invocation; shape < view.shapeCount; shape += 256u) {
      if (!overlap(bounds[shape], tile)) { continue; }
      for (var side = 0u; side < 2u; side++) {
        if (!overlap(layers[2u * shape + side].rect, tile)) { continue; }
        let place = atomicAdd(&listed, 1u);
        if (place < LIST_ROOM) { list[place] = 2u * shape + side; }
      }
    }
    workgroupBarrier();
    // A tile with too many for its list goes through all the layers there are, so none is ever dropped.
    let count = atomicLoad(&listed);
    overflowed = count > LIST_ROOM;
    layerCount = select(count, 2u * view.shapeCount, overflowed);
  }

  fn listedLayer(place: u32) -> u32 { return select(list[place % LIST_ROOM], place, overflowed); }

  // Whether some inverted shape keeps all of a rectangle clear.
  fn isInWindow(rect: Rect) -> bool {
    for (var place = 0u; place < layerCount; place++) {
      let layer = &layers[listedLayer(place)];
      if (has(layer.flags, INVERTED) && surrounds(layer.capsule, rect)) { return true; }
    }
    return false;
  }

  // Whether a layer covers a block or a pixel, with nothing in the way.
  fn covers(index: u32, rect: Rect) -> bool {
    let layer = &layers[index];
    if (has(layer.flags, WHOLE_FRAME)) { return true; }
    if (has(layer.flags, INVERTED)) { return !isInWindow(rect); }
    return touches(layer.capsule, rect);
  }
`;
