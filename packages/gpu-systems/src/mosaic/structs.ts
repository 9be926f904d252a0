import { defineStruct } from '../device/layout.ts';

/** The edge, in pixels, of the square that one workgroup composes. */
export const TILE = 64;

/** The width and height of a workgroup's part in the pass that only finds means. Long rows read fastest. */
export const REDUCE_TILE = [256, 32];

/** The bits of a shape's `flags`. */
export const FLAG = {
  capsule: 1,
  wholeFrame: 2,
  byPixel: 4,
  inverted: 8,
  travels: 16,
  filled: 32,
  occluded: 64,
  sizedAcross: 128,
  skipsFaults: 256,
  faulty: 512,
  sweeps: 1024,
};

/** What a frame's kernels share. The camera's fields are those of core's `Lens`. */
export const VIEW = /* @__PURE__ */ defineStruct({
  toPixel: 'mat4x4f',
  toDepth: 'vec4f',
  rayOrigins: 'mat3x3f',
  rayStrides: 'mat3x3f',
  pixelWidth: 'vec2f',
  size: 'vec2i',
  perspective: 'u32',
  /** How many pixels outside an outline still count as inside. */
  margin: 'i32',
  /** Nothing nearer than this depth is in front of the camera. */
  front: 'f32',
  /** Added to a stored depth, it moves it away by more than its rounding. Negative where depth is reversed. */
  depthSlack: 'f32',
  near: 'f32',
  /** log2(far / near) where depth is logarithmic, and otherwise 0. */
  depthOctaves: 'f32',
  firstShape: 'u32',
  shapeCount: 'u32',
  /** 1 if every block is made of whole squares of 8 pixels, aligned to the frame. */
  coarse: 'u32',
  /** Where the cells for layers with a grid of their own begin, and how many there are. */
  firstOwnCell: 'u32',
  ownCells: 'u32',
  /** The `Tiling` of a frame with one size. */
  block: 'i32',
  team: 'vec2i',
  blocks: 'vec2i',
  /** The low and the high corner of the pixels that may be covered, for kernels that keep to a viewport. */
  clip: 'vec4i',
});

/** One mosaic in one frame. Each end lies at its anchor plus its place. Anchors may be NaN, so they come as bits. */
export const SHAPE = /* @__PURE__ */ defineStruct({
  start: 'vec3f',
  radius: 'f32',
  end: 'vec3f',
  fade: 'f32',
  startAnchor: 'vec3u',
  firstLine: 'u32',
  endAnchor: 'vec3u',
  lineCount: 'u32',
  fill: 'vec4f',
  flags: 'u32',
  entity: 'u32',
  smallest: 'f32',
  /** For a sphere that sweeps from one step's anchor to the next: the one that it is drawn at. */
  drawnAnchor: 'vec3u',
});

/** The sizes of the kernels' structs. */
export const BYTES = { shape: 112, line: 8, rect: 16, layer: 112, cell: 16 };

/** Squares of anything larger overflow an `f32`. */
export const LARGEST_COORDINATE = 1e18;

export const declarations = (): string => /* wgsl */ `
  const TILE = ${TILE};
  const RANKS_PER_SIZE = 1u << 20u;
  const FILL_RANK = 1u << 31u;
  const ABOVE_ALL = 0xffffffffu;
  ${Object.entries(FLAG)
    .map(([name, bit]) => `const ${name.replace(/[A-Z]/g, '_$&').toUpperCase()} = ${bit}u;`)
    .join('\n')}

  // Pixels from low up to, but not including, high.
  struct Rect { low: vec2i, high: vec2i }

  // A sphere is a capsule whose ends meet.
  struct Capsule { start: vec3f, radius: f32, end: vec3f }

  // Blocks of one size, and where their cells are. origin is the pixel at the corner of the first.
  // To multiply and then shift is to divide by the size, exactly, and far quicker.
  struct Grid { @align(16) origin: vec2i, firstCell: i32, columns: i32, size: i32, multiplier: u32, shift: u32 }

  // One block size of one shape. A shape has two, of which the second is empty outside a fade.
  struct Layer {
    // The whole blocks around the outline, cut by the frame.
    rect: Rect,
    // Higher ranks lie on top: fills, and then by size. Layers of one rank have one grid, and share its cells.
    rank: u32,
    // How much of a covered pixel's colour is this layer's.
    share: f32,
    flags: u32,
    grid: Grid,
    capsule: Capsule,
    fill: vec4f,
  }

  // A block's colour in half floats, and the largest share among the layers that cover it whole.
  // With depth, the last is the largest among those that show in it, but leave alone what stands in front.
  // It is a vector so that one load fetches it.
  alias Cell = vec4u;

  fn has(flags: u32, wanted: u32) -> bool { return (flags & wanted) != 0u; }
  fn overlap(a: Rect, b: Rect) -> bool { return all((a.low < b.high) & (b.low < a.high)); }
  fn enclose(a: Rect, b: Rect) -> Rect { return Rect(min(a.low, b.low), max(a.high, b.high)); }
  fn inFrame(rect: Rect) -> Rect { return Rect(max(rect.low, vec2i()), min(rect.high, view.size)); }
`;
