import type { Has } from '../../colliders/body.wgsl.ts';
import { KIND } from '../../colliders/geometry.ts';

/** A corner takes three, and one more to see that the path is free. */
const MOST_SWEEPS = 4;
/** They share a workgroup's memory with its points, and each has a bit in one word. */
const MOST_SOLIDS = 32;
/** Radians a substep. No point counts as out of the reach of a solid that turns faster. */
const MOST_SWING = 0.2;

const TOUCH = /* wgsl */ `
fn touch(depth: f32, normal: vec3f, pace: vec3f, ownFriction: f32) {
  if (depth < 0.0) { return; }
  let relative = velocity - pace;
  let impact = max(-dot(relative, normal), 0.0);
  let friction = select(garment.friction, ownFriction, ownFriction >= 0.0);
  let braking = limit(relative - normal * dot(relative, normal), friction * impact);
  velocity += normal * impact - braking;
  position += normal * depth - braking * time.delta;
}

// How far off a point stays. From a round collider it is so much more that the triangles between points stay off too.
fn clearance(roundness: f32, span: f32) -> f32 {
  return garment.radius + select(0.0, length(vec2f(roundness, span)) - roundness, roundness > 0.0);
}

fn meetWalls() {
  for (var k = 0u; k < wallCount(); k++) {
    let wall = wallAt(k, origin + position);
    touch(garment.radius - wall.distance, wall.normal, wall.velocity, tessera_boundless(k).friction);
  }
}`;

const MEET_ALL = /* @__PURE__ */ (() => /* wgsl */ `
// Each correction is swept from the start again, so the path that is left crosses nothing.
fn meetAll(start: vec3f, span: f32) {
  let radius = garment.radius;
  var mustSweep = mayCross(distance(position, start), radius / 2.0, time.delta);
  var leavings = 0;
  for (var sweeps = 1; ; sweeps++) {
    if (mustSweep) {
      let hit = firstHit(origin + start, origin + position, radius / 2.0, time.delta);
      if (hit.isFound) {
        touch(radius - dot(origin + position - hit.point, hit.normal), hit.normal, hit.velocity, hit.friction);
        if (sweeps < ${MOST_SWEEPS + 2}) { continue; }
        position = hit.center - origin;
        return;
      }
    }
    if (leavings == 2) { return; }
    let was = position;
    var near = surfacesNear(origin + position, radius + span);
    while (nextSurface(&near)) {
      let surface = near.surface;
      let gap = surface.distance + dot(position - was, surface.normal);
      touch(clearance(surface.tessera_roundness, span) - gap, surface.normal, surface.velocity, surface.friction);
    }
    if (distance(position, was) < radius / 4.0) { return; }
    leavings++;
    mustSweep = true;
  }
}`)();

/** For points that each find their own colliders. */
export const meetingAlone = ({ tree }: Has): string =>
  `${TOUCH}${tree ? MEET_ALL : ''}\nfn meetColliders(start: vec3f, span: f32) { ${tree ? 'meetAll(start, span)' : 'meetWalls()'}; }`;

const NO_LIST = /* wgsl */ `
fn coverPoint(span: f32) {}
fn shareCover() {}
fn findSolids(thread: u32, threads: u32) {}
fn listSolids(k: u32) {}
fn placeSolid(k: u32) {}`;

/** A workgroup walks the tree once a step for all its points. One that leaves their box, or is too fast, walks it alone. */
const LIST = /* @__PURE__ */ (() => /* wgsl */ `
// The last numbers are its reach within a substep, its friction, and the depth to its middle.
struct Solid { shape: vec4f, rotation: vec4f, center: vec4f, velocity: vec4f, spin: vec4f }

var<workgroup> solids: array<Solid, ${MOST_SOLIDS}>;
var<workgroup> solidPlaces: array<u32, ${MOST_SOLIDS}>;
var<workgroup> solidCount: u32;
// The node after each one's leaf, and its place.
var<workgroup> found: array<vec2u, ${MOST_SOLIDS}>;
var<workgroup> foundCount: atomic<u32>;
// The box, in millimetres from the origin, plus an offset that makes zero an empty one. The first three are negated.
var<workgroup> cover: array<atomic<i32>, 6>;
var<workgroup> box: array<vec3f, 2>;
var<private> myCover = mat2x3f(vec3f(-1e6), vec3f(-1e6));

fn coverPoint(span: f32) {
  let end = position + velocity * STEP;
  let margin = garment.radius + span + 0.05 + 0.5 * length(velocity) * STEP;
  myCover = mat2x3f(max(myCover[0], margin - min(position, end)), max(myCover[1], max(position, end) + margin));
}

fn shareCover() {
  for (var k = 0u; k < 6u; k++) { atomicMax(&cover[k], i32(min(myCover[k / 3u][k % 3u], 1e6) * 1e3) + 1000000000); }
}

// Each thread walks its part of the tree, where one would wait for node after node.
fn findSolids(thread: u32, threads: u32) {
  var ends = mat2x3f();
  for (var k = 0u; k < 6u; k++) { ends[k / 3u][k % 3u] = f32(atomicLoad(&cover[k]) - 1000000000) / 1e3; }
  if (thread == 0u) { box = array(-ends[0], ends[1]); }
  let probe = tessera_pointProbe(origin + (ends[1] - ends[0]) / 2.0, length(ends[1] + ends[0]) / 2.0);
  let part = (tessera_colliders.nodeCount + threads - 1u) / threads;
  var node = thread * part;
  let end = min(node + part, tessera_colliders.nodeCount);
  loop {
    let item = tessera_nextBodyBefore(probe, &node, end);
    if (item == 0u) { return; }
    // Anything but a solid counts as too many.
    let k = atomicAdd(&foundCount, select(${MOST_SOLIDS + 1}u, 1u, tessera_bodyAt(item - 1u).kind == ${KIND.roundedBox}u));
    if (k >= ${MOST_SOLIDS}u) { return; }
    found[k] = vec2u(node, item - 1u);
  }
}

// In the tree's order, whichever thread came first.
fn listSolids(k: u32) {
  let count = atomicLoad(&foundCount);
  if (count > ${MOST_SOLIDS}u) {
    if (k == 0u) { box[0] = vec3f(BOUNDLESS); }
    return;
  }
  if (k == 0u) { solidCount = count; }
  if (k >= count) { return; }
  var rank = 0u;
  for (var other = 0u; other < count; other++) { rank += u32(found[other].x < found[k].x); }
  solidPlaces[rank] = found[k].y;
}

fn placeSolid(k: u32) {
  if (k >= solidCount) { return; }
  let body = tessera_bodyAt(solidPlaces[k]);
  let place = tessera_placeOf(body, time.remaining);
  let half = body.shape.xyz;
  let swing = length(body.spin) * time.delta;
  let reach = select(BOUNDLESS, (length(half) + body.shape.w + length(body.velocity) * time.delta) / (1.0 - swing), swing < ${MOST_SWING});
  solids[k] = Solid(
    body.shape, place.rotation, vec4f(place.center - origin, reach),
    vec4f(body.velocity, body.friction), vec4f(body.spin, min(half.x, min(half.y, half.z)) + body.shape.w),
  );
}

// A bit for each. Threads then take their own few side by side, where a loop over all would make them take turns.
fn solidsWithin(reach: f32) -> u32 {
  var close = 0u;
  for (var k = 0u; k < solidCount; k++) {
    let arm = position - solids[k].center.xyz;
    let bound = solids[k].center.w + reach;
    close |= u32(dot(arm, arm) <= bound * bound) << k;
  }
  return close;
}

// Gives whether that was enough.
fn meetListed(start: vec3f, span: f32) -> bool {
  let reach = garment.radius + span;
  if (any(position - reach < box[0]) || any(position + reach > box[1])) { return false; }
  let travel = position - start;
  let myReach = (reach + length(travel)) * ${1 / (1 - MOST_SWING)};
  // The way out of one limb may lead into another.
  for (var turn = 0; turn < 3; turn++) {
    meetWalls();
    var deepest = 0.0;
    for (var close = solidsWithin(myReach); close != 0u; close &= close - 1u) {
      let k = firstTrailingBit(close);
      let arm = position - solids[k].center.xyz;
      let pace = solids[k].velocity.xyz + cross(solids[k].spin.xyz, arm);
      let closing = distance(travel, pace * time.delta);
      let rotation = solids[k].rotation;
      let shape = solids[k].shape;
      let gap = tessera_gapToBox(tessera_rotate(vec4f(-rotation.xyz, rotation.w), arm), shape.xyz);
      if (closing > solids[k].spin.w && gap.w - shape.w < closing) { return false; }
      let depth = clearance(shape.w, span) - (gap.w - shape.w);
      touch(depth, tessera_rotate(rotation, gap.xyz), pace, solids[k].velocity.w);
      deepest = max(deepest, depth);
    }
    if (deepest < garment.radius / 4.0) { break; }
  }
  return true;
}

fn meetColliders(start: vec3f, span: f32) {
  if (!meetListed(start, span)) { meetAll(start, span); }
}`)();

/** For the points of one workgroup. */
export const meetingTogether = (has: Has): string => (has.tree ? TOUCH + MEET_ALL + LIST : meetingAlone(has) + NO_LIST);
