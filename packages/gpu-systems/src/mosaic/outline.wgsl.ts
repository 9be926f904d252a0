/** Where a capsule shows in the frame. Rays start at the eye, so the near and far planes never uncover anything. */
export const OUTLINE = /* wgsl */ `
  const ENDLESS = 1e30;
  const TINY = 1e-30;

  // In pixels. The fraction makes rounding err toward covering.
  fn reach() -> f32 { return f32(view.margin) + 1.0 / 64.0; }

  fn depthOf(point: vec3f) -> f32 { return dot(view.toDepth, vec4f(point, 1.0)); }

  fn farthestOf(capsule: Capsule) -> f32 {
    return max(depthOf(capsule.start), depthOf(capsule.end)) + capsule.radius * length(view.toDepth.xyz);
  }

  // How far along a segment its closest point to the given one lies, from 0 to 1.
  fn closestAlong(start: vec3f, axis: vec3f, point: vec3f) -> f32 {
    return saturate(dot(point - start, axis) / max(dot(axis, axis), TINY));
  }

  // Whether the ray through a point of the frame meets the capsule by the given depth.
  fn rayHits(capsule: Capsule, pixel: vec2f, depth: f32) -> bool {
    let stride = view.rayStrides * vec3f(pixel, 1.0);
    let perStride = stride / dot(stride, stride);
    let start = capsule.start - view.rayOrigins * vec3f(pixel, 1.0);
    let axis = capsule.end - capsule.start;
    let along = closestAlong(start - stride * dot(start, perStride), axis - stride * dot(axis, perStride), vec3f());
    let first = select(-ENDLESS, 0.0, view.perspective != 0u);
    let onRay = stride * clamp(dot(start + axis * along, perStride), first, depth);
    return distance(onRay, start + axis * closestAlong(start, axis, onRay)) <= capsule.radius;
  }

  // For each corner of a rectangle, whether its ray meets the capsule.
  fn cornersHit(capsule: Capsule, low: vec2f, high: vec2f) -> vec4<bool> {
    return vec4(
      rayHits(capsule, low, ENDLESS),
      rayHits(capsule, vec2f(high.x, low.y), ENDLESS),
      rayHits(capsule, vec2f(low.x, high.y), ENDLESS),
      rayHits(capsule, high, ENDLESS),
    );
  }

  fn unitPlane(plane: vec4f) -> vec4f { return plane / length(plane.xyz); }

  // The four planes, facing inward, around all that is seen through a rectangle.
  fn wallsOf(low: vec2f, high: vec2f) -> mat4x4f {
    let w = view.toPixel[3];
    return mat4x4f(
      unitPlane(view.toPixel[0] - low.x * w),
      unitPlane(high.x * w - view.toPixel[0]),
      unitPlane(view.toPixel[1] - low.y * w),
      unitPlane(high.y * w - view.toPixel[1]),
    );
  }

  // Whether a segment passes between the walls, given the distances of its ends from them.
  fn passesBetween(start: vec4f, end: vec4f) -> bool {
    let crossing = start / select(start - end, vec4f(1.0), start == end);
    let enters = select(vec4f(0.0), crossing, start < vec4f());
    let leaves = select(vec4f(1.0), crossing, end < vec4f());
    return all(max(start, end) >= vec4f()) &&
      max(max(enters.x, enters.y), max(enters.z, enters.w)) <= min(min(leaves.x, leaves.y), min(leaves.z, leaves.w));
  }

  // Whether a sphere reaches the flat of a wall, between its neighbours.
  fn pressesOnWall(walls: mat4x4f, gaps: vec4f, radius: f32) -> bool {
    var presses = false;
    for (var wall = 0; wall < 4; wall++) {
      let atFoot = gaps - gaps[wall] * (vec4f(walls[wall].xyz, 0.0) * walls);
      presses |= abs(gaps[wall]) <= radius && all((atFoot >= vec4f()) | (vec4i(0, 1, 2, 3) == vec4i(wall)));
    }
    return presses;
  }

  // Exact: a capsule that meets what a rectangle sees has its axis in it, an end on a wall, or a corner's ray in it.
  fn touches(capsule: Capsule, rect: Rect) -> bool {
    let low = vec2f(rect.low) - reach();
    let high = vec2f(rect.high) + reach();
    if (rayHits(capsule, (low + high) / 2.0, ENDLESS)) { return true; }
    let walls = wallsOf(low, high);
    let start = vec4f(capsule.start, 1.0) * walls;
    let end = vec4f(capsule.end, 1.0) * walls;
    if (any(max(start, end) < vec4f(-capsule.radius))) { return false; }
    return passesBetween(start, end) ||
      pressesOnWall(walls, start, capsule.radius) ||
      pressesOnWall(walls, end, capsule.radius) ||
      any(cornersHit(capsule, low, high));
  }

  // An outline is convex, so it holds a rectangle if it holds the corners.
  fn surrounds(capsule: Capsule, rect: Rect) -> bool {
    return all(cornersHit(capsule, vec2f(rect.low) - reach(), vec2f(rect.high) + reach()));
  }
`;
