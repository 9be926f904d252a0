import type { Method } from './methods.ts';

/** Each batch's length is fixed, so that all its loads are in flight at once. Those past the block weigh nothing. */
const batchesOf = (columns: number, rows = columns): string => /* wgsl */ `
  fn sumInBatchesOf${columns}(block: Rect, member: vec2i, team: vec2i) -> Sum {
    var sum = Sum();
    for (var top = block.low.y + member.y; top < block.high.y; top += ${rows} * team.y) {
      for (var left = block.low.x + member.x; left < block.high.x; left += ${columns} * team.x) {
        const LANES = vec4i(0, 1, 2, 3);
        let xs = left + LANES * team.x;
        let ys = top + LANES * team.y;
        let xWeights = vec4f((xs < vec4i(block.high.x)) & (LANES < vec4i(${columns})));
        let yWeights = vec4f((ys < vec4i(block.high.y)) & (LANES < vec4i(${rows})));
        for (var y = 0; y < ${rows}; y++) {
          var row = vec4f();
          for (var x = 0; x < ${columns}; x++) {
            row += xWeights[x] * textureLoad(source, min(vec2i(xs[x], ys[y]), block.high - 1), 0);
          }
          sum.color += yWeights[y] * row;
        }
        sum.pixels += dot(xWeights, vec4f(1.0)) * dot(yWeights, vec4f(1.0));
      }
    }
    return sum;
  }
`;

/** Adds up one team member's pixels of a block: every `team`-th each way, from `member` on. */
export const sums = (method: Method): string => /* wgsl */ `
  // shownShare is the largest share among the occluded layers that show through these pixels.
  struct Sum { color: vec4f, pixels: f32, shownShare: f32 }

  // By the bits, since a shader may assume that NaN never occurs.
  fn isFinite(color: vec4f) -> bool {
    return all((bitcast<vec4u>(color) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
  }

  ${batchesOf(2)}
  ${batchesOf(3)}
  ${batchesOf(4, method === 'lean' ? 2 : 4)}

  fn sumFinitePixels(block: Rect, member: vec2i, team: vec2i) -> Sum {
    var sum = Sum();
    for (var y = block.low.y + member.y; y < block.high.y; y += team.y) {
      for (var x = block.low.x + member.x; x < block.high.x; x += team.x) {
        let color = textureLoad(source, vec2i(x, y), 0);
        if (isFinite(color)) { sum = Sum(sum.color + color, sum.pixels + 1.0, 0.0); }
      }
    }
    return sum;
  }

  fn packMean(sum: Sum) -> vec2u {
    const LARGEST_HALF = vec4f(65504.0);
    let mean = clamp(sum.color / max(sum.pixels, 1.0), -LARGEST_HALF, LARGEST_HALF);
    return vec2u(pack2x16float(mean.rg), pack2x16float(mean.ba));
  }

  fn sumPixels(block: Rect, member: vec2i, team: vec2i, size: i32) -> Sum {
    var sum: Sum;
    if (size <= 2 * team.x) { sum = sumInBatchesOf2(block, member, team); }
    else if (size <= 3 * team.x) { sum = sumInBatchesOf3(block, member, team); }
    else { sum = sumInBatchesOf4(block, member, team); }
    // Bad pixels are rare, so they are looked for only once they have spoilt a sum.
    if (isFinite(sum.color)) { return sum; }
    return sumFinitePixels(block, member, team);
  }
`;
