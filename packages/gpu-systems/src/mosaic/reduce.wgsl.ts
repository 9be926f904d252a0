import { defineKernel } from '../device/kernel.ts';
import { type DepthKind, depthBinding, depthTest } from './depth.wgsl.ts';
import { means } from './means.wgsl.ts';
import { OUTLINE } from './outline.wgsl.ts';
import { declarations, REDUCE_TILE, VIEW } from './structs.ts';
import { TILE_BINDINGS, TILE_LAYERS } from './tile.wgsl.ts';

/** Writes every cell before any tile is composed, for frames in which blocks may straddle tiles. */
export const reduceKernel = /* @__PURE__ */ defineKernel((depth: DepthKind) => ({
  label: 'mosaic reduce',
  uniforms: { view: VIEW },
  bindings: { ...TILE_BINDINGS, ...depthBinding(depth) },
  code: /* wgsl */ `
    ${declarations()}
    ${OUTLINE}
    ${TILE_LAYERS}
    ${depthTest(depth)}
    ${means('apart')}

    @compute @workgroup_size(256)
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
      let tile = tileAt(group.xy, vec2i(${REDUCE_TILE}));
      listLayers(tile, invocation);
      writeCells(tile, invocation);
    }
  `,
}));
