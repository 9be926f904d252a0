/** For a stage with `colliders`. */
export const LEAVE_COLLIDERS = /* wgsl */ `
// Moves me out of every collider, and takes away my speed into it.
fn leaveColliders(radius: f32, bounce: f32, friction: f32) {
  for (var k = 0u; k < surfaceCount(); k++) {
    let surface = surfaceAt(k, widen(me.position));
    if (surface.distance >= radius) { continue; }
    let normal = direction(narrow(surface.normal));
    let relative = me.velocity - narrow(surface.velocity);
    let impact = max(-dot(relative, normal), 0.0) * (1.0 + bounce);
    let braking = limit(relative - normal * dot(relative, normal), friction * impact);
    me.velocity += normal * impact - braking;
    me.position += normal * (radius - surface.distance) - braking * time.delta;
  }
}`;
