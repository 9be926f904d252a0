import { BOX, CLIP_TO_BOX } from './boxed.wgsl.ts';
import { UNWRAPPED } from './common.wgsl.ts';

const HASH = /* wgsl */ `
fn tessera_bucket(bin: vec3i) -> u32 { return tessera_linear(bin) & (tessera_grid.buckets - 1u); }
`;

const SEARCH_HASHED = /* wgsl */ `
// A window so wide that it could visit a bucket twice covers much of the table anyway, and takes it whole.
fn tessera_fit(window: Tessera_Window, reach: f32) -> Tessera_Window {
  var result = tessera_clip(window);
  let cells = 2.0 * reach * tessera_grid.perBin / vec3f(tessera_splits()) + 2.0;
  if (any(cells > vec3f(tessera_grid.distinctWithin))) {
    result.first = vec3i();
    result.last = vec3i();
    result.isWhole = true;
  }
  return result;
}

// A row that runs past the table's end goes on at its start.
fn tessera_row(window: Tessera_Window, y: i32, z: i32) -> vec4u {
  if (window.isWhole) { return vec4u(0u, tessera_grid.buckets, 0u, 0u); }
  let chord = tessera_chord(window, y, z);
  let start = tessera_bucket(vec3i(chord.x, y, z));
  let end = start + u32(chord.y);
  let within = min(end, tessera_grid.buckets);
  return vec4u(start, within, 0u, end - within);
}
`;

export const SPARSE = {
  locate: UNWRAPPED.locate + BOX + HASH,
  search: UNWRAPPED.search + CLIP_TO_BOX + SEARCH_HASHED,
};

export const ENDLESS = {
  locate: /* wgsl */ `${UNWRAPPED.locate}${HASH}
fn tessera_holds(local: vec3f) -> bool { return true; }

fn tessera_confine(bin: vec3i, local: vec3f) -> vec3i { return bin; }
`,
  search: /* wgsl */ `${UNWRAPPED.search}${SEARCH_HASHED}
fn tessera_clip(window: Tessera_Window) -> Tessera_Window { return window; }
`,
};
