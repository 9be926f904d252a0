import { defineStruct } from '../device/layout.ts';
import { MOST_COLLIDERS } from './collider.ts';

/** The `vec4f` that each surface takes: the shape, the rotation, the centre, the velocity and the spin. */
export const ROWS = 5;

/** A particle in the corner of a tank touches a wall on each axis. Every other collider is one surface. */
export const TANK_WALLS = [1, 2, 3];

export const SURFACES_UNIFORMS = /* @__PURE__ */ (() =>
  defineStruct({ count: 'u32', rows: `array<vec4f, ${MOST_COLLIDERS * TANK_WALLS.length * ROWS}>` }))();

export const SURFACES = /* wgsl */ `
// The part of a collider's surface that is closest to a point. The distance is negative within the solid.
struct Surface { distance: f32, normal: vec3f, velocity: vec3f }

fn tessera_rotate(by: vec4f, v: vec3f) -> vec3f {
  return v + 2.0 * cross(by.xyz, cross(by.xyz, v) + by.w * v);
}

// The outward normal of a box, and the distance from it.
fn tessera_fromBox(point: vec3f, half: vec3f) -> vec4f {
  let side = select(vec3f(-1.0), vec3f(1.0), point >= vec3f());
  let beyond = abs(point) - half;
  let outside = max(beyond, vec3f());
  if (length(outside) > 0.0) { return vec4f(side * normalize(outside), length(outside)); }
  if (beyond.x >= max(beyond.y, beyond.z)) { return vec4f(side.x, 0.0, 0.0, beyond.x); }
  return select(vec4f(0.0, 0.0, side.z, beyond.z), vec4f(0.0, side.y, 0.0, beyond.y), beyond.y >= beyond.z);
}

fn surfaceCount() -> u32 { return tessera_surfaces.count; }

fn surfaceAt(k: u32, point: vec3f) -> Surface {
  let row = k * ${ROWS}u;
  let shape = tessera_surfaces.rows[row];
  let rotation = tessera_surfaces.rows[row + 1u];
  let center = tessera_surfaces.rows[row + 2u];
  let velocity = tessera_surfaces.rows[row + 3u];
  let spin = tessera_surfaces.rows[row + 4u];

  // The pose is that of the frame's end. A substep sees it as it was on the way there.
  let arm = point - center.xyz + velocity.xyz * time.remaining;
  var turned = rotation;
  if (any(spin.xyz != vec3f())) {
    let back = normalize(vec4f(spin.xyz * time.remaining / -2.0, 1.0));
    turned = vec4f(back.w * rotation.xyz + rotation.w * back.xyz + cross(back.xyz, rotation.xyz), back.w * rotation.w - dot(back.xyz, rotation.xyz));
  }
  let local = tessera_rotate(vec4f(-turned.xyz, turned.w), arm);

  var nearest = vec4f(0.0, 1.0, 0.0, local.y);
  if (spin.w != 0.0) {
    let axis = vec3f(vec3f(spin.w) == vec3f(1.0, 2.0, 3.0));
    nearest = vec4f(axis * sign(local), dot(axis, abs(local) - shape.xyz));
  } else if (center.w == 0.0) {
    nearest = tessera_fromBox(local, shape.xyz) - vec4f(0.0, 0.0, 0.0, shape.w);
  }
  nearest *= 1.0 - 2.0 * velocity.w;
  let normal = tessera_rotate(turned, nearest.xyz);
  return Surface(nearest.w, normal, velocity.xyz + cross(spin.xyz, arm));
}`;
