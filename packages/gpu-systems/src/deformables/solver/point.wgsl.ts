/** Beyond its animated speed. Only a tear or a game's own mistake is faster. */
const TOP_SPEED = 100;
/** Radians a second: the spring that a `keepShape` of one half stands for. */
const KEEPING = 20;
/** The air drags along a surface by this share of what it does across it, which makes a flag stream. */
const SKIN_DRAG = 0.04;

/** What each point does by itself in a step, for a kernel with `meetColliders(start, span)`. */
export const POINT = /* @__PURE__ */ (() => /* wgsl */ `
struct Time { delta: f32, remaining: f32 }
var<private> time: Time;

// The point at hand. Its position is from the origin.
var<private> origin: vec3f;
var<private> position: vec3f;
var<private> velocity: vec3f;

// Gives the share of the step that has passed at the substep's end.
fn enterSubstep(substep: u32, substeps: u32) -> f32 {
  let share = f32(substep + 1u) / f32(substeps);
  time = Time(STEP / f32(substeps), run.remaining + (1.0 - share) * STEP);
  return share;
}

fn animatedAt(point: u32, share: f32) -> vec3f {
  let slot = garment.first + point;
  return (tracks[slot].end.xyz - origin) + (tracks[slot].start.xyz - tracks[slot].end.xyz) * (1.0 - share);
}

fn paceOf(point: u32) -> vec3f {
  let slot = garment.first + point;
  return (tracks[slot].end.xyz - tracks[slot].start.xyz) / STEP;
}

fn isSound(v: vec3f) -> bool { return all((bitcast<vec3u>(v) & vec3u(0x7fffffffu)) < vec3u(bitcast<u32>(1e12f))); }

// Takes a point up at the start of a step. Gives its normal, or a rope's direction, and which of the two it is.
fn takeUp(point: u32) -> u32 {
  let first = garment.first;
  position = positions[first + point].xyz - origin;
  velocity = velocities[first + point].xyz;
  if (!isSound(position) || !isSound(velocity)) {
    position = animatedAt(point, 0.0);
    velocity = vec3f();
  }
  let jolt = tracks[first + tetherOf(point).x].jolt.xyz * f32(garment.isHeld);
  velocity += jolt - limit(jolt, garment.mostJolt);
  if (garment.air == 0.0) { return 0u; }
  let ends = crossOf(point) + first;
  let along = positions[ends.x].xyz - positions[ends.y].xyz;
  let facing = cross(along, positions[ends.z].xyz - positions[ends.w].xyz);
  return pack4x8snorm(select(vec4f(direction(facing), 0.0), vec4f(direction(along), 1.0), ends.z == ends.w));
}

// Moves it as if nothing held it but its pin, to a share of the step.
fn launch(point: u32, facing: u32, share: f32) {
  let seconds = time.delta;
  if (tetherOf(point).z == 0u) {
    position = animatedAt(point, share);
    velocity = paceOf(point);
    return;
  }
  velocity = (velocity + garment.gravity * seconds) * exp(-garment.damping * seconds);
  if (garment.air > 0.0) {
    let axis = unpack4x8snorm(facing);
    let blowing = garment.wind - velocity;
    let along = direction(axis.xyz) * dot(direction(axis.xyz), blowing);
    let across = select(along, blowing - along, axis.w > 0.5);
    let rate = garment.air * bitcast<f32>(paintOf(point).w) * length(blowing) * seconds;
    velocity += across * (rate / (1.0 + rate)) + (blowing - across) * (rate / (${1 / SKIN_DRAG} + rate));
  }
  if (garment.paint.z > 0.0) {
    let keeping = garment.paint.z * bitcast<f32>(paintOf(point).z);
    let spring = ${KEEPING} * keeping / max(1.0 - keeping, 1e-4) * seconds;
    let pace = paceOf(point);
    let astray = (position - animatedAt(point, share)) / seconds + pace;
    velocity = pace + (velocity - pace - astray * spring * spring) / ((1.0 + spring) * (1.0 + spring));
  }
  position += velocity * seconds;
}

// Ends a substep, in which constraints have moved it on from where it was launched to. Colliders have the last word.
fn land(point: u32, launched: vec3f, share: f32) {
  let tether = tetherOf(point);
  if (tether.z == 0u) { return; }
  let start = launched - velocity * time.delta;
  let reach = bitcast<f32>(tether.y) * garment.slack;
  if (reach > 0.0 && reach < BOUNDLESS) {
    let taut = position - animatedAt(tether.x, share);
    position -= taut * max(1.0 - reach / max(length(taut), 1e-18), 0.0);
  }
  if (any(garment.paint.xy < vec2f(BOUNDLESS))) {
    let paint = bitcast<vec2f>(paintOf(point).xy) * garment.paint.xy;
    let astray = position - animatedAt(point, share);
    let front = direction(unpack4x8snorm(tracks[garment.first + point].now.w).xyz);
    position += limit(astray + front * max(-dot(astray, front) - paint.y, 0.0), paint.x) - astray;
  }
  // The velocity is kept apart, since a position is too coarse to hold a short substep's fall.
  velocity += (position - launched) / time.delta;
  if (dot(velocity, velocity) > ${TOP_SPEED ** 2}.0) { velocity = paceOf(tether.x) + limit(velocity - paceOf(tether.x), ${TOP_SPEED}.0); }
  meetColliders(start, bitcast<f32>(tether.w));
}`)();
