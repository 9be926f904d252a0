import { type Bindable, bindGroupOf } from '../device/bind-groups.ts';
import type { Gpu } from '../device/gpu.ts';
import type { Kernel } from '../device/kernel.ts';
import { composeKernel } from './compose.wgsl.ts';
import { clipOf, depthKindOf, viewOf } from './frame.ts';
import type { Inputs } from './inputs.ts';
import { projectKernel, SHAPES_PER_WORKGROUP } from './project.wgsl.ts';
import { reduceKernel } from './reduce.wgsl.ts';
import type { Section } from './ring.ts';
import { singleKernel } from './single.wgsl.ts';
import { FLAG, REDUCE_TILE, TILE } from './structs.ts';

export type Buffers = Record<'firstCellBySize' | 'bounds' | 'layers' | 'cells' | 'tally', GPUBuffer>;

/** Records the kernels that a frame needs. Any that is still compiling makes the GPU wait, so no frame goes without. */
export function recordDispatches(
  gpu: Gpu,
  encoder: GPUCommandEncoder,
  { frame, shapes, method, tiling }: Inputs,
  { buffer, offset }: Section,
  { firstCellBySize, bounds, layers, cells, tally }: Buffers,
): void {
  const { source, target, sourceFormat = source.format } = frame;
  const depth = depthKindOf(frame);
  const [input, output] = [viewOf(source, 'TEXTURE_BINDING', sourceFormat), viewOf(target, 'STORAGE_BINDING')];
  const forTiles = [bounds, layers, cells, input];
  if (frame.depth) forTiles.push(viewOf(frame.depth, 'TEXTURE_BINDING'));
  const tilesOf = ([x, y]: number[]): number[] => [Math.ceil(source.width / x), Math.ceil(source.height / y)];

  const pass = encoder.beginComputePass({ label: 'mosaic' });
  function dispatch({ pipeline, layout, uniformSizes }: Kernel, resources: Bindable[], [x, y]: number[]): void {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroupOf(gpu.device, { layout, uniformSizes }, [{ buffer }], resources), [offset]);
    pass.dispatchWorkgroups(x, y);
  }

  if (shapes.length > 0) {
    const groups = [Math.ceil(shapes.length / SHAPES_PER_WORKGROUP), 1];
    dispatch(projectKernel(gpu), [buffer, buffer, firstCellBySize, bounds, layers, tally], groups);
  }
  if (method === 'apart' && shapes.length > 0) dispatch(reduceKernel(gpu, depth), forTiles, tilesOf(REDUCE_TILE));

  const encodesSrgb = sourceFormat.endsWith('-srgb') && target.format !== 'rgba16float';
  if (method === 'single') {
    const tile = tiling.blocks.map((count) => count * tiling.block);
    dispatch(singleKernel(gpu, target.format, encodesSrgb), [bounds, layers, input, output], tilesOf(tile));
  } else {
    const cutsPixels = shapes.some(({ flags }) => flags & FLAG.byPixel);
    const clips = clipOf(frame) !== undefined;
    const compose = composeKernel(gpu, target.format, encodesSrgb, method, cutsPixels, depth, clips);
    dispatch(compose, [...forTiles, output], tilesOf([TILE, TILE]));
  }
  pass.end();
}
