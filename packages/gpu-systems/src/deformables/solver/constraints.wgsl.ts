import { POINT_PLANES, ROUND_KIND } from '../design/pattern.ts';

/** A crushed cell pushes no harder than one that has lost this share, or a flattened body would explode. */
const MOST_SQUEEZE = 0.06;

/** One pass of extended position-based dynamics, for a kernel with `placeAt(point)` and `shift(point, by)`. */
export const CONSTRAINTS = /* @__PURE__ */ (() => /* wgsl */ `
// The most that this thread has found a rigid link stretched by, and whether it leaves the others alone.
var<private> worstStrain: f32;
var<private> isRepeat: bool;

// Each takes its first texel, and one over the square of the substep.
fn solveLink(at: u32, haste: f32) {
  let link = patterns[at];
  let way = placeAt(link.y) - placeAt(link.x);
  let span = max(length(way), 1e-18);
  let give = bitcast<f32>(link.w & 0xffff0000u);
  let softness = give * select(garments[g].stretch, -garments[g].shear, give < 0.0) * haste;
  if (softness == 0.0) { worstStrain = max(worstStrain, span / bitcast<f32>(link.z) - 1.0); } else if (isRepeat) { return; }
  let pull = way * ((span - bitcast<f32>(link.z)) / (span * (1.0 + softness)));
  let share = unpack2x16unorm(link.w).x;
  shift(link.x, pull * share);
  shift(link.y, pull * (share - 1.0));
}

// It measures how much it is bent and not to which side, which needs no angle and no normal.
fn solveHinge(at: u32, apart: u32, haste: f32) {
  let points = patterns[at];
  let weights = bitcast<vec4f>(patterns[at + apart]);
  let moves = bitcast<vec4f>(patterns[at + 2u * apart]);
  let base = placeAt(points.x);
  let bend = mat3x3f(placeAt(points.y) - base, placeAt(points.z) - base, placeAt(points.w) - base) * weights.xyz;
  let inertia = dot(moves, vec4f(-weights.x - weights.y - weights.z, weights.xyz)) + garments[g].limpness * haste;
  let push = (direction(bend) * weights.w - bend) / inertia;
  shift(points.x, push * moves.x);
  shift(points.y, push * moves.y);
  shift(points.z, push * moves.z);
  shift(points.w, push * moves.w);
}

fn solveCell(at: u32, apart: u32, haste: f32) {
  let points = patterns[at];
  let rest = bitcast<f32>(patterns[at + apart].x);
  let lightness = bitcast<vec4f>(patterns[at + 2u * apart]);
  let base = placeAt(points.x);
  let edges = mat3x3f(placeAt(points.y) - base, placeAt(points.z) - base, placeAt(points.w) - base);
  let b = cross(edges[1], edges[2]) / 6.0;
  let c = cross(edges[2], edges[0]) / 6.0;
  let d = cross(edges[0], edges[1]) / 6.0;
  let a = -b - c - d;
  let inertia = dot(lightness, vec4f(dot(a, a), dot(b, b), dot(c, c), dot(d, d))) + rest * garments[g].squeeze * haste;
  let volume = dot(d, edges[2]);
  // One that is inside out is at least made flat, or stiff links would hold it so for ever.
  let most = rest * ${MOST_SQUEEZE} + max(-volume, 0.0);
  let push = lightness * (clamp(rest - volume, -most, most) / inertia);
  shift(points.x, a * push.x);
  shift(points.y, b * push.y);
  shift(points.z, c * push.z);
  shift(points.w, d * push.w);
}

// Its kind, its first texel and its count.
fn roundAt(round: u32) -> vec4u { return patterns[garments[g].pattern + ${POINT_PLANES.length}u * garments[g].count + round]; }

fn solve(round: vec4u, k: u32, haste: f32) {
  let at = garments[g].pattern + round.y + k;
  switch (round.x) {
    case ${ROUND_KIND.hinges}u: { solveHinge(at, round.z, haste); }
    case ${ROUND_KIND.cells}u: { solveCell(at, round.z, haste); }
    default: { solveLink(at, haste); }
  }
}`)();
