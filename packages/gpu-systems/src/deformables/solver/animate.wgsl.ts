import { PLACES } from '../../colliders/body.wgsl.ts';
import { defineKernel } from '../../device/kernel.ts';
import { defineStruct } from '../../device/layout.ts';
import { eachPoint, GARMENTS, LAYOUT, PATTERN, START, TEXELS, TILES, VECTORS } from './layout.wgsl.ts';

/** `share` is how far through the frame the next step ends, and negative if none follows. */
export const ANIMATE_UNIFORMS = /* @__PURE__ */ defineStruct({
  first: 'u32',
  count: 'u32',
  isNewFrame: 'u32',
  share: 'f32',
});

const SKIN = /* wgsl */ `
// Its animated place, and in the last word its normal.
fn skin(point: u32) -> vec4u {
  let packed = skinOf(point);
  let joints = vec4u(packed.x & 0xffffu, packed.x >> 16u, packed.y & 0xffffu, packed.y >> 16u);
  let weights = vec4f(unpack2x16unorm(packed.z), unpack2x16unorm(packed.w));
  let total = dot(weights, vec4f(1.0));
  var rows = bones[garment.firstBone + joints.x];
  if (weights.x < total) {
    rows *= weights.x / total;
    for (var k = 1u; k < 4u; k++) { rows += bones[garment.firstBone + joints[k]] * (weights[k] / total); }
  }
  let rest = placeOf(point);
  let place = garment.origin + vec4f(bitcast<vec3f>(rest.xyz), 1.0) * rows;
  return vec4u(bitcast<vec3u>(place), pack4x8snorm(vec4f(direction(unpack4x8snorm(rest.w) * rows), 0.0)));
}

fn carryVelocity(velocity: vec4f) -> vec4f {
  return vec4f(garment.drift + tessera_rotate(garment.turn, velocity.xyz - garment.drift), 0.0);
}

fn carry(place: vec4f) -> vec4f {
  return vec4f(garment.reached + tessera_rotate(garment.turn, place.xyz - garment.left), 0.0);
}

// The share that a point has in the move of a rope's held end.
fn tieOf(point: u32) -> f32 { return unpack2x16unorm(skinOf(point).z).y * f32(garment.isTied); }

// How much further that takes it. The end is read where it was drawn, since its own thread is moving it.
fn towOf(point: u32) -> vec4f {
  if (garment.isTied == 0u) { return vec4f(); }
  return (vec4f(garment.farEnd, 0.0) - carry(drawn[garment.first + garment.count - 1u])) * tieOf(point);
}`;

/** Skins each point for a new frame, and gives it the stretch of its track that the next step covers. */
export const animateKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'animate points',
  uniforms: { run: ANIMATE_UNIFORMS },
  bindings: {
    tiles: TILES,
    garments: GARMENTS,
    patterns: TEXELS,
    bones: ['read', 'array<mat3x4f>'],
    tracks: ['read_write', 'array<Track>'],
    positions: VECTORS,
    velocities: VECTORS,
    drawn: ['read', 'array<vec4f>'],
  },
  code:
    LAYOUT +
    PATTERN +
    PLACES +
    SKIN +
    eachPoint(/* wgsl */ `
  var track = tracks[slot];
  if (run.isNewFrame == 1u) {
    track.before = vec4f(bitcast<vec3f>(track.now.xyz), 0.0);
    track.now = skin(point);
    let start = garment.start;
    if (start == ${START.carried}u || start == ${START.retied}u) {
      let tow = towOf(point);
      let end = carry(track.end) + tow;
      track = Track(carry(track.before) + tow, track.now, end - carryVelocity((track.end - track.start) / STEP) * STEP, end, track.jolt);
      positions[slot] = carry(positions[slot]) + tow;
      velocities[slot] = carryVelocity(velocities[slot]);
    }
    // A rope's animated shape jumps when its end is taken or let go, which is no motion. Its other pins go on.
    let isRetied = start == ${START.retied}u && (tetherOf(point).z != 0u || tieOf(point) > 0.0);
    let place = vec4f(bitcast<vec3f>(track.now.xyz), 0.0);
    if (isRetied || start == ${START.afresh}u) { track = Track(place, track.now, place, place, vec4f()); }
    if (start == ${START.afresh}u) {
      positions[slot] = place;
      velocities[slot] = vec4f();
    }
  }
  if (run.share >= 0.0) {
    let now = vec4f(bitcast<vec3f>(track.now.xyz), 0.0);
    let end = now + (track.before - now) * (1.0 - run.share);
    track = Track(track.before, track.now, track.end, end, ((end - track.end) - (track.end - track.start)) / STEP);
  }
  tracks[slot] = track;`),
}));

/** `ahead` is the seconds from the last step's end to the frame's. */
export const PRESENT_UNIFORMS = /* @__PURE__ */ defineStruct({ first: 'u32', count: 'u32', ahead: 'f32' });

/**
 * Limbs are drawn as of the frame's end, so points go on to that time, and keep their place relative to the skin.
 * Drawn between the last two steps, a skirt would show the leg that it has already made way for.
 */
export const presentKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'place drawn points',
  uniforms: { run: PRESENT_UNIFORMS },
  bindings: {
    tiles: TILES,
    garments: GARMENTS,
    patterns: TEXELS,
    tracks: ['read', 'array<Track>'],
    positions: ['read', 'array<vec4f>'],
    velocities: ['read', 'array<vec4f>'],
    drawn: VECTORS,
  },
  code:
    LAYOUT +
    PATTERN +
    eachPoint(/* wgsl */ `
  let now = bitcast<vec3f>(tracks[slot].now.xyz);
  let end = tracks[slot].end.xyz;
  let surprise = now - end - (end - tracks[slot].start.xyz) * (run.ahead / STEP);
  let place = positions[slot].xyz + velocities[slot].xyz * run.ahead + surprise * f32(garment.isHeld);
  drawn[slot] = vec4f(select(place, now, tetherOf(point).z == 0u), 1.0);`),
}));
