import { type Binding, defineKernel } from '../device/kernel.ts';
import { type DepthKind, depthBinding, depthTest } from './depth.wgsl.ts';
import { means } from './means.wgsl.ts';
import type { Method } from './methods.ts';
import { OUTLINE } from './outline.wgsl.ts';
import { strips } from './strips.wgsl.ts';
import { declarations, VIEW } from './structs.ts';
import { TILE_BINDINGS, TILE_LAYERS } from './tile.wgsl.ts';

// Storage textures cannot be sRGB, so the kernel encodes what the source's view decoded.
const TO_SRGB = /* wgsl */ `
  let curve = 1.055 * pow(max(color.rgb, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
  return vec4f(select(curve, color.rgb * 12.92, color.rgb <= vec3f(0.0031308)), color.a);
`;

export const encodeColor = (toSrgb: boolean): string =>
  `fn encode(color: vec4f) -> vec4f { ${toSrgb ? TO_SRGB : 'return color;'} }`;

export const outputBinding = (format: GPUTextureFormat): Record<string, Binding> => ({
  output: [{ storageTexture: { format } }, `texture_storage_2d<${format}, write>`],
});

const MAIN = /* wgsl */ `
  @compute @workgroup_size(256)
  fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let tile = tileAt(group.xy, vec2i(TILE));
    listLayers(tile, invocation);
    if (REDUCES) {
      writeCells(tile, invocation);
      storageBarrier();
    }
    let pair = i32(invocation / 2u);
    let corner = tile.low + vec2i(pair % TILE, pair / TILE * 2 * STRIP + i32(invocation % 2u));
    if (corner.x >= tile.high.x) { return; }
    for (var y = corner.y; y < tile.high.y; y += 4 * STRIP) {
      if (view.coarse != 0u) { composeCoarseStrip(vec2i(corner.x, y)); } else { composeStrip(vec2i(corner.x, y)); }
    }
  }
`;

/** Writes every pixel of the target. It is quicker without `cutsPixels`, for `mask: 'pixel'`, and `clips`, for a viewport. */
export const composeKernel = /* @__PURE__ */ defineKernel(
  (
    format: GPUTextureFormat,
    encodesSrgb: boolean,
    method: Method,
    cutsPixels: boolean,
    depth: DepthKind,
    clips: boolean,
  ) => ({
    label: 'mosaic compose',
    uniforms: { view: VIEW },
    bindings: {
      ...TILE_BINDINGS,
      ...depthBinding(depth),
      ...outputBinding(format),
    },
    code: /* wgsl */ `
      const REDUCES = ${method !== 'apart'};
      const CUTS_PIXELS = ${cutsPixels};
      const CLIPS = ${clips};
      ${[encodeColor(encodesSrgb), declarations(), OUTLINE, TILE_LAYERS, depthTest(depth), means(method), strips(method), MAIN].join('')}
    `,
  }),
);
