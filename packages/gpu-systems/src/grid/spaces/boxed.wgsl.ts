import { UNWRAPPED } from './common.wgsl.ts';

export const BOX = /* wgsl */ `
fn tessera_holds(local: vec3f) -> bool {
  return all(local >= vec3f()) && all(local <= tessera_grid.size);
}

// The far faces belong to the last cells, and what lies beyond a cut cell's face does not.
fn tessera_confine(bin: vec3i, local: vec3f) -> vec3i {
  return select(min(bin, tessera_grid.bins - 1), max(bin, tessera_grid.bins), local > tessera_grid.size);
}
`;

export const DENSE = /* wgsl */ `
fn tessera_bucket(bin: vec3i) -> u32 { return min(tessera_linear(bin), tessera_grid.buckets - 1u); }
`;

export const CLIP_TO_BOX = /* wgsl */ `
fn tessera_clip(window: Tessera_Window) -> Tessera_Window {
  var result = window;
  result.first = max(window.first, vec3i());
  result.last = min(window.last, tessera_grid.bins - 1);
  return result;
}
`;

export const BOXED = {
  locate: UNWRAPPED.locate + BOX + DENSE,
  search: /* wgsl */ `${UNWRAPPED.search}${CLIP_TO_BOX}
fn tessera_fit(window: Tessera_Window, reach: f32) -> Tessera_Window { return tessera_clip(window); }

// The bins of a row are adjacent in memory, so one range of buckets covers them.
fn tessera_row(window: Tessera_Window, y: i32, z: i32) -> vec4u {
  let chord = tessera_chord(window, y, z);
  let start = tessera_linear(vec3i(chord.x, y, z));
  return vec4u(start, start + u32(chord.y), 0u, 0u);
}
`,
};
