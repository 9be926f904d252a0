/** What every space shares. A space supplies `tessera_wrap`, `tessera_holds`, `tessera_confine` and `tessera_bucket`. */
export const LOCATE = /* wgsl */ `
// A shader may assume that there is no NaN, so only the bits can tell.
fn tessera_isFinite(bits: vec3u) -> bool {
  return all((bits & vec3u(0x7f800000u)) != vec3u(0x7f800000u));
}

fn tessera_fromPose(point: vec3f) -> vec3f {
  return point - (tessera_grid.anchor + tessera_grid.position);
}

fn tessera_local(point: vec3f) -> vec3f {
  return tessera_wrap(tessera_grid.axes * tessera_fromPose(point) - tessera_grid.low);
}

fn tessera_toBin(whole: vec3f) -> vec3i {
  return vec3i(clamp(whole, vec3f(-0x20000000), vec3f(0x20000000)));
}

// A product with a reciprocal can fall short of a face that the point lies exactly on.
fn tessera_binAt(local: vec3f) -> vec3i {
  let rough = floor(local * tessera_grid.perBin);
  let bin = rough + vec3f((rough + 1.0) * tessera_grid.bin <= local) - vec3f(rough * tessera_grid.bin > local);
  return tessera_confine(tessera_toBin(bin), local);
}

fn tessera_splits() -> vec3i {
  return vec3i(tessera_grid.split, 1, 1);
}

fn tessera_cellAt(point: vec3f) -> vec3i {
  let bin = tessera_binAt(tessera_local(point));
  return vec3i(bin.x >> countTrailingZeros(u32(tessera_grid.split)), bin.yz);
}

fn tessera_linear(bin: vec3i) -> u32 {
  return u32(bin.x) + dot(vec2u(bin.yz), tessera_grid.strides);
}
`;

/** What every search shares. A space supplies `tessera_binsAround`, `tessera_fit`, `tessera_row` and `tessera_offset`. */
export const SEARCH = /* wgsl */ `
// The bins that one search visits, from first to last.
struct Tessera_Window {
  center: vec3f,
  radiusSquared: f32,
  local: vec3f,
  // The radius, with room for rounding.
  reach: f32,
  first: vec3i,
  last: vec3i,
  // Whether it visits the whole table as one row.
  isWhole: bool,
}

const tessera_FAR = 1e18;

fn tessera_sphere(center: vec3f, radius: f32) -> Tessera_Window {
  let limited = clamp(radius, 0.0, tessera_FAR);
  let rounding = tessera_grid.slack + 1e-6 * dot(abs(tessera_fromPose(center)), vec3f(1.0));
  let reach = min(limited * 1.00001 + rounding, tessera_FAR);
  let local = tessera_local(center);
  let bins = tessera_binsAround(local, reach);
  let window = Tessera_Window(center, limited * limited, local, reach, bins[0], bins[1], false);
  return tessera_checked(tessera_fit(window, reach), center);
}

// The own cell, and as many rings of cells around it.
fn tessera_cells(center: vec3f, rings: i32) -> Tessera_Window {
  let cell = tessera_cellAt(center);
  let around = rings * vec3i(tessera_grid.perBin > vec3f());
  let first = (cell - around) * tessera_splits();
  let last = (cell + around + 1) * tessera_splits() - 1;
  let window = Tessera_Window(center, 0.0, vec3f(), tessera_FAR, first, last, false);
  return tessera_checked(tessera_fit(window, 0.0), center);
}

// The centre comes apart: for Metal the window's is packed, and a packed vector cannot be bitcast.
fn tessera_checked(window: Tessera_Window, center: vec3f) -> Tessera_Window {
  var result = window;
  if (any(window.first > window.last) || !tessera_isFinite(bitcast<vec3u>(center))) {
    result.last.z = window.first.z - 1;
  }
  return result;
}

// The first bin of a row that the sphere reaches, and how many.
fn tessera_chord(window: Tessera_Window, y: i32, z: i32) -> vec2i {
  let corner = vec2f(vec2i(y, z)) * tessera_grid.bin.yz;
  let gap = max(max(corner - window.local.yz, window.local.yz - corner - tessera_grid.bin.yz), vec2f());
  let halfSquared = window.reach * window.reach - dot(gap, gap);
  if (halfSquared < 0.0) { return vec2i(); }
  let ends = floor((window.local.x + vec2f(-1.0, 1.0) * sqrt(halfSquared)) * tessera_grid.perBin.x);
  let bins = clamp(vec2i(ends), window.first.xx, window.last.xx);
  return vec2i(bins.x, bins.y - bins.x + 1);
}
`;

export const UNWRAPPED = {
  locate: /* wgsl */ `
fn tessera_wrap(local: vec3f) -> vec3f { return local; }
`,
  search: /* wgsl */ `
fn tessera_binsAround(local: vec3f, reach: f32) -> array<vec3i, 2> {
  return array(
    tessera_toBin(floor((local - reach) * tessera_grid.perBin)),
    tessera_toBin(floor((local + reach) * tessera_grid.perBin)),
  );
}

fn tessera_offset(direct: vec3f) -> vec3f { return direct; }
`,
};
