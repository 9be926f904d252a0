import { BOX, DENSE } from './boxed.wgsl.ts';

export const PERIODIC = {
  locate: /* wgsl */ `${BOX}${DENSE}
fn tessera_wraps() -> vec3<bool> { return tessera_grid.wraps > vec3f(); }

fn tessera_turns(local: vec3f) -> vec3f { return floor(local / tessera_grid.size) * tessera_grid.wraps; }

fn tessera_wrap(local: vec3f) -> vec3f {
  let wrapped = clamp(local - tessera_turns(local) * tessera_grid.size, vec3f(), tessera_grid.size);
  return select(local, wrapped, tessera_wraps());
}

fn tessera_wrapBin(bin: vec3i) -> vec3i {
  // Some drivers get the remainder of a negative number wrong, so none is taken.
  let before = tessera_grid.bins - 1 - (max(-1 - bin, vec3i()) % tessera_grid.bins);
  return select(bin, select(max(bin, vec3i()) % tessera_grid.bins, before, bin < vec3i()), tessera_wraps());
}
`,
  search: /* wgsl */ `
// Counts bins on through the copies of the box, whose last cell may be a cut one.
fn tessera_unwrappedBin(local: vec3f) -> vec3i {
  let turns = tessera_turns(local);
  let bin = tessera_toBin(floor((local - turns * tessera_grid.size) * tessera_grid.perBin));
  return select(bin, clamp(bin, vec3i(), tessera_grid.bins - 1), tessera_wraps()) + vec3i(turns) * tessera_grid.bins;
}

fn tessera_binsAround(local: vec3f, reach: f32) -> array<vec3i, 2> {
  let limited = select(vec3f(reach), min(vec3f(reach), tessera_grid.size), tessera_wraps());
  return array(tessera_unwrappedBin(local - limited), tessera_unwrappedBin(local + limited));
}

// Going round at most once finds each particle once. The window then starts within the box.
fn tessera_fit(window: Tessera_Window, reach: f32) -> Tessera_Window {
  let lastBin = tessera_grid.bins - 1;
  let first = tessera_wrapBin(window.first);
  var result = window;
  result.first = select(max(window.first, vec3i()), first, tessera_wraps());
  result.last = select(min(window.last, lastBin), first + min(window.last - window.first, lastBin), tessera_wraps());
  return result;
}

fn tessera_row(window: Tessera_Window, y: i32, z: i32) -> vec4u {
  let bins = tessera_grid.bins;
  let row = vec2i(y, z) - select(vec2i(), bins.yz, vec2i(y, z) >= bins.yz);
  let within = min(window.last.x + 1, bins.x);
  return tessera_linear(vec3i(0, row)) + vec4u(vec4i(window.first.x, within, 0, window.last.x + 1 - within));
}

fn tessera_offset(direct: vec3f) -> vec3f {
  let detour = round(tessera_grid.axes * direct / tessera_grid.size) * tessera_grid.size * tessera_grid.wraps;
  return direct - detour * tessera_grid.axes;
}
`,
};
