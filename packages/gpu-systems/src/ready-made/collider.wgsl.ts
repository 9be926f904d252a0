/** The `vec4f` that each collider takes in `params.colliderRows`. */
export const ROWS = 5;

export const COLLIDERS = /* wgsl */ `
// The part of a collider's surface that is closest to a point. The distance is negative within the solid.
struct Surface { distance: f32, normal: vec3f, velocity: vec3f }

fn rotate(by: vec4f, v: vec3f) -> vec3f {
  return v + 2.0 * cross(by.xyz, cross(by.xyz, v) + by.w * v);
}

// The outward normal of a box, and the distance from it.
fn fromBox(point: vec3f, half: vec3f) -> vec4f {
  let side = select(vec3f(-1.0), vec3f(1.0), point >= vec3f());
  let beyond = abs(point) - half;
  let outside = max(beyond, vec3f());
  if (length(outside) > 0.0) { return vec4f(side * normalize(outside), length(outside)); }
  if (beyond.x >= max(beyond.y, beyond.z)) { return vec4f(side.x, 0.0, 0.0, beyond.x); }
  return select(vec4f(0.0, 0.0, side.z, beyond.z), vec4f(0.0, side.y, 0.0, beyond.y), beyond.y >= beyond.z);
}

// A particle in the corner of a tank touches a wall on each axis. Every other collider is one surface.
fn surfaceCount(collider: u32) -> u32 {
  let row = collider * ${ROWS}u;
  let isBox = params.colliderRows[row].w == 0.0 && params.colliderRows[row + 2u].w == 0.0;
  return select(1u, 3u, isBox && params.colliderRows[row + 3u].w != 0.0);
}

fn surfaceOf(collider: u32, wall: u32, point: vec3f) -> Surface {
  let row = collider * ${ROWS}u;
  let shape = params.colliderRows[row];
  let rotation = params.colliderRows[row + 1u];
  let center = params.colliderRows[row + 2u];
  let velocity = params.colliderRows[row + 3u];
  let spin = params.colliderRows[row + 4u].xyz;

  // The pose is that of the frame's end. A substep sees it as it was on the way there.
  let arm = point - center.xyz + velocity.xyz * time.remaining;
  let turn = normalize(vec4f(spin * time.remaining / 2.0, 1.0));
  let local = rotate(vec4f(-rotation.xyz, rotation.w), rotate(turn, arm));

  var nearest = vec4f(0.0, 1.0, 0.0, local.y);
  if (surfaceCount(collider) == 3u) {
    let axis = vec3f(vec3u(wall) == vec3u(0u, 1u, 2u));
    nearest = vec4f(axis * sign(local), dot(axis, abs(local) - shape.xyz));
  } else if (center.w == 0.0) {
    nearest = fromBox(local, shape.xyz) - vec4f(0.0, 0.0, 0.0, shape.w);
  }
  nearest *= 1.0 - 2.0 * velocity.w;
  let normal = rotate(vec4f(-turn.xyz, turn.w), rotate(rotation, nearest.xyz));
  return Surface(nearest.w, normal, velocity.xyz + cross(spin, arm));
}

// Moves me out of every collider, and takes away my speed into it.
fn leaveColliders(radius: f32, bounce: f32, friction: f32) {
  for (var collider = 0u; collider < params.colliderCount; collider++) {
    for (var wall = 0u; wall < surfaceCount(collider); wall++) {
      let surface = surfaceOf(collider, wall, widen(me.position));
      if (surface.distance >= radius) { continue; }
      let normal = direction(narrow(surface.normal));
      let relative = me.velocity - narrow(surface.velocity);
      let impact = max(-dot(relative, normal), 0.0) * (1.0 + bounce);
      let braking = limit(relative - normal * dot(relative, normal), friction * impact);
      me.velocity += normal * impact - braking;
      me.position += normal * (radius - surface.distance) - braking * time.delta;
    }
  }
}`;
