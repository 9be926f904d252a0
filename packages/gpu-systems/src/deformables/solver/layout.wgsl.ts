import { type Binding, eachGroup, WORKGROUP_SIZE } from '../../device/kernel.ts';
import { declareStruct, defineStruct } from '../../device/layout.ts';
import { BOUNDLESS, POINT_PLANES } from '../design/pattern.ts';

/** The seconds of one step, whatever the frame rate. */
export const STEP = 1 / 60;

/** One deformable in one frame. Compliances are times its density, so that a point's mass can be its measure. */
export const GARMENT = /* @__PURE__ */ defineStruct({
  /** Bones are relative to it, and so are points while a workgroup has them. */
  origin: 'vec3f',
  first: 'u32',
  count: 'u32',
  pattern: 'u32',
  firstRound: 'u32',
  firstLinkRound: 'u32',
  roundCount: 'u32',
  substeps: 'u32',
  firstBone: 'u32',
  stretch: 'f32',
  shear: 'f32',
  gravity: 'vec3f',
  damping: 'f32',
  wind: 'vec3f',
  air: 'f32',
  limpness: 'f32',
  squeeze: 'f32',
  radius: 'f32',
  friction: 'f32',
  /** What each point's paint is multiplied by. */
  paint: 'vec3f',
  slack: 'f32',
  /** A move that is no motion: a turn about one place, which then goes to another. */
  turn: 'vec4f',
  left: 'vec3f',
  start: 'u32',
  reached: 'vec3f',
  mostJolt: 'f32',
  /** The part of its velocity that does not turn. */
  drift: 'vec3f',
  isHeld: 'u32',
  /** Where that move leaves a rope's held end, if it has one. */
  farEnd: 'vec3f',
  isTied: 'u32',
});

/** How a deformable comes into a frame. A rope that is `retied` is carried too. */
export const START = { asItWas: 0, carried: 1, retied: 2, afresh: 3 } as const;

export const TRACK_BYTES = 80;

export const GARMENTS: Binding = ['read', 'array<Garment>'];
export const TEXELS: Binding = ['read', 'array<vec4u>'];
export const TILES: Binding = ['read', 'array<vec2u>'];
export const VECTORS: Binding = ['read_write', 'array<vec4f>'];

export const LAYOUT = /* @__PURE__ */ (() => /* wgsl */ `
const STEP = ${STEP};
const BOUNDLESS = ${BOUNDLESS / 10}.0;
${declareStruct('Garment', GARMENT)}

// A point's animated place at the ends of the last two frames, and at the ends of its step; and by how much that
// step's velocity differs from the last one's. The last number of now is its normal.
struct Track { before: vec4f, now: vec4u, start: vec4f, end: vec4f, jolt: vec4f }

// The one at hand.
var<private> garment: Garment;

fn limit(v: vec3f, most: f32) -> vec3f { return v * min(1.0, most / max(length(v), 1e-18)); }
fn direction(v: vec3f) -> vec3f { return v / max(length(v), 1e-18); }`)();

export const PATTERN = /* @__PURE__ */ (() =>
  POINT_PLANES.map(
    (plane, k) =>
      `\nfn ${plane}Of(point: u32) -> vec4u { return patterns[garment.pattern + ${k}u * garment.count + point]; }`,
  ).join(''))();

/** A tile is the points of one deformable that a workgroup takes. `run` has the range of tiles. */
export const eachPoint = (body: string): string =>
  eachGroup(/* wgsl */ `
  if (group >= run.count) { return; }
  let tile = tiles[run.first + group];
  garment = garments[tile.x];
  let point = tile.y + thread;
  if (point >= garment.count) { return; }
  let slot = garment.first + point;
  ${body.trim()}`);

export const TILE_SIZE = WORKGROUP_SIZE;
