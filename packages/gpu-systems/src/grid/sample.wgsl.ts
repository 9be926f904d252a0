import { BATCH } from './walk.wgsl.ts';

/**
 * A function that thins out a pair of rows once a search has used up its budget of `most` candidates. Counting the
 * whole window first would slow every search, so each pair is decided as it comes: it gets an equal share of what is
 * left, and never less than its share of the whole. It then keeps one batch in every `stride`, from a random one on, which
 * gives each candidate the same chance. `seed` is the WGSL of a `vec2u`.
 */
export const sampleCode = (name: string, plan: string, most: number, seed: string): string => /* wgsl */ `
struct ${plan} { ranges: vec4u, batches: vec2u, step: u32, standsFor: f32 }

fn ${name}(ranges: vec4u, budget: ptr<function, u32>, pair: i32, pairs: i32) -> ${plan} {
  let candidates = ranges.y - ranges.x + ranges.w - ranges.z;
  if (candidates <= *budget) {
    *budget -= candidates;
    return ${plan}(ranges, tessera_batchesOf(ranges), ${BATCH}u, 1.0);
  }
  let share = max(max(*budget / u32(pairs - pair), ${most}u / u32(pairs)), 1u);
  let stride = (candidates + share - 1u) / share;
  *budget -= min(*budget, candidates / stride);

  var draw = dot(vec3u(${seed}, u32(pair)), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
  draw = (draw ^ (draw >> 16u)) * 0x7feb352du;
  draw = (draw ^ (draw >> 15u)) * 0x846ca68bu;
  let first = min(ranges.xz + (draw ^ (draw >> 16u)) % stride * ${BATCH}u, ranges.yw);
  let step = stride * ${BATCH}u;
  let each = (ranges.yw - first + step - 1u) / step;
  return ${plan}(vec4u(first.x, ranges.y, first.y, ranges.w), vec2u(each.x, each.x + each.y), step, f32(stride));
}`;
