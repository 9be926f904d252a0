import { POINT_PLANES, ROUND_KIND } from '../design/pattern.ts';

/** A crushed cell pushes no harder than one that has lost this share, or a flattened body would explode. */
const MOST_SQUEEZE = 0.06;

/** A link is at rest within this share of its length, which is the rounding of a square root and of its ends. */
const ROUNDING = 2 ** -21;

/** One pass of extended position-based dynamics, for a kernel with `placeAt(point)` and `put(point, place)`. */
export const CONSTRAINTS = /* @__PURE__ */ (() => /* wgsl */ `
// How much each kind gives in one substep.
struct Give { stretch: f32, shear: f32, limpness: f32, squeeze: f32 }

fn giveIn(seconds: f32) -> Give {
  let haste = 1.0 / (seconds * seconds);
  return Give(garment.stretch * haste, garment.shear * haste, garment.limpness * haste, garment.squeeze * haste);
}

// Where a link's ends belong, and the share that it was stretched by, if it is rigid.
struct Mended { a: vec3f, b: vec3f, strain: f32 }

// A repeat leaves those that are not rigid alone.
fn mendLink(link: vec4u, give: Give, isRepeat: bool) -> Mended {
  let own = bitcast<f32>(link.w & 0xffff0000u);
  let softness = own * select(give.stretch, -give.shear, own < 0.0);
  let a = placeAt(link.x);
  let b = placeAt(link.y);
  let way = b - a;
  let excess = 1.0 - bitcast<f32>(link.z) * inverseSqrt(max(dot(way, way), 1e-36));
  let taken = (excess - clamp(excess, -${ROUNDING}, ${ROUNDING})) / (1.0 + softness);
  let pull = way * select(taken, 0.0, isRepeat & (softness != 0.0));
  let share = unpack2x16unorm(link.w).x;
  return Mended(a + pull * share, b + pull * (share - 1.0), select(0.0, excess, softness == 0.0));
}

fn putLink(link: vec4u, mended: Mended) {
  put(link.x, mended.a);
  put(link.y, mended.b);
}

// It measures how much it is bent and not to which side, which needs no angle and no normal.
fn solveHinge(points: vec4u, weights: vec4f, moves: vec4f, limpness: f32) {
  let places = mat4x3f(placeAt(points.x), placeAt(points.y), placeAt(points.z), placeAt(points.w));
  let bend = mat3x3f(places[1] - places[0], places[2] - places[0], places[3] - places[0]) * weights.xyz;
  let inertia = dot(moves, vec4f(-weights.x - weights.y - weights.z, weights.xyz)) + limpness;
  let push = (direction(bend) * weights.w - bend) / inertia;
  // A hinge of three points names its first twice, and gives the second no part.
  put(points.y, places[1] + push * moves.y);
  put(points.x, places[0] + push * moves.x);
  put(points.z, places[2] + push * moves.z);
  put(points.w, places[3] + push * moves.w);
}

fn solveCell(points: vec4u, rest: f32, lightness: vec4f, squeeze: f32) {
  let places = mat4x3f(placeAt(points.x), placeAt(points.y), placeAt(points.z), placeAt(points.w));
  let edges = mat3x3f(places[1] - places[0], places[2] - places[0], places[3] - places[0]);
  let b = cross(edges[1], edges[2]) / 6.0;
  let c = cross(edges[2], edges[0]) / 6.0;
  let d = cross(edges[0], edges[1]) / 6.0;
  let a = -b - c - d;
  let inertia = dot(lightness, vec4f(dot(a, a), dot(b, b), dot(c, c), dot(d, d))) + rest * squeeze;
  let volume = dot(d, edges[2]);
  // One that is inside out is at least made flat, or stiff links would hold it so for ever.
  let most = rest * ${MOST_SQUEEZE} + max(-volume, 0.0);
  let push = lightness * (clamp(rest - volume, -most, most) / inertia);
  put(points.x, places[0] + a * push.x);
  put(points.y, places[1] + b * push.y);
  put(points.z, places[2] + c * push.z);
  put(points.w, places[3] + d * push.w);
}

// The texel of the first round.
fn roundsOf() -> u32 { return garment.pattern + ${POINT_PLANES.length}u * garment.count; }

// A hinge or a cell.
struct Four { kind: u32, points: vec4u, second: vec4f, third: vec4f }

// A round is its kind, its first texel within the pattern, and its count.
fn fourAt(pattern: u32, round: vec4u, k: u32) -> Four {
  let at = pattern + round.y + k;
  return Four(round.x, patterns[at], bitcast<vec4f>(patterns[at + round.z]), bitcast<vec4f>(patterns[at + 2u * round.z]));
}

fn solveFour(four: Four, give: Give) {
  if (four.kind == ${ROUND_KIND.hinges}u) { solveHinge(four.points, four.second, four.third, give.limpness); }
  else { solveCell(four.points, four.second.x, four.third, give.squeeze); }
}`)();
