import type { Lens } from '@tessera-ecs/core/internal';
import { type Anchor, copyAnchor } from '../anchors/placement.ts';
import type { Gpu } from '../device/gpu.ts';
import { type UniformValue, type Views, viewsOf, writeStruct } from '../device/layout.ts';
import type { CellPlan } from './cells.ts';
import { clipOf, type MosaicFrame } from './frame.ts';
import { isCoarse, type Method } from './methods.ts';
import { ALIGNMENT, type Ring, type Section } from './ring.ts';
import type { Shape } from './shapes.ts';
import { BYTES, FLAG, SHAPE, VIEW } from './structs.ts';
import type { Tiling } from './tiling.ts';

/** What the CPU tells the kernels about one encoding. */
export interface Inputs {
  frame: MosaicFrame;
  lens: Lens;
  shapes: Shape[];
  cells: CellPlan;
  method: Method;
  /** Only the method `single` goes by it. */
  tiling: Tiling;
}

const ZEROS = [0, 0, 0, 0];

function viewValues({ frame, lens, shapes, cells, tiling }: Inputs, firstShape: number): Record<string, UniformValue> {
  const logarithmic = frame.logarithmicDepth && lens.perspective;
  const slack = frame.depth?.format === 'depth16unorm' ? 2 ** -15 : 2 ** -20;
  const { toPixel, toDepth, rayOrigins, rayStrides, pixelWidth, near } = lens;
  const clip = clipOf(frame);
  return {
    toPixel,
    toDepth,
    rayOrigins,
    rayStrides,
    pixelWidth,
    near,
    ...cells,
    ...tiling,
    size: [frame.source.width, frame.source.height],
    perspective: Number(lens.perspective),
    margin: frame.margin ?? 0,
    front: lens.perspective ? 0 : Math.min(lens.near, 0),
    depthSlack: lens.reversed && !logarithmic ? -slack : slack,
    depthOctaves: logarithmic ? Math.log2(lens.far / lens.near) : 0,
    firstShape,
    shapeCount: shapes.length,
    coarse: Number(!clip && shapes.every(isCoarse)),
    clip: clip ?? ZEROS,
  };
}

/**
 * A sphere on an interpolated particle covers its whole last step. A capsule cannot, and a window would show too much,
 * so those keep to where the particle is drawn.
 */
const sweeps = ({ ends, flags }: Shape): boolean =>
  ends[0]?.anchor?.between !== undefined && !(flags & (FLAG.capsule | FLAG.inverted));

/** For the start, the end and `drawnAnchor`. */
function anchorsOf(shape: Shape): (Anchor | undefined)[] {
  const at = (anchor: Anchor | undefined, time: 'before' | 'drawn'): Anchor | undefined =>
    anchor?.between ? { ...anchor, buffer: anchor.between[time] } : anchor;
  if (!sweeps(shape)) return shape.ends.map(({ anchor }) => at(anchor, 'drawn'));
  const { anchor } = shape.ends[0];
  return [at(anchor, 'before'), anchor, at(anchor, 'drawn')];
}

function writeShapes({ shapes, lens }: Inputs, views: Views, { offset }: Section): void {
  let lineAt = ALIGNMENT + shapes.length * BYTES.shape;
  shapes.forEach((shape, index) => {
    const { ends, table, fill, ...numbers } = shape;
    if (sweeps(shape)) numbers.flags |= FLAG.capsule | FLAG.sweeps;
    const [start = ZEROS, end = start] = ends.map(({ position }) => position.map((n, axis) => n - lens.eye[axis]));
    const vectors = { start, end, startAnchor: ZEROS, endAnchor: ZEROS, drawnAnchor: ZEROS, fill: fill ?? ZEROS };
    const lines = { firstLine: (offset + lineAt) / BYTES.line, lineCount: table.length };
    writeStruct(SHAPE, Object.assign(numbers, vectors, lines), views, (ALIGNMENT + index * BYTES.shape) / 4);
    for (const { distance, size } of table) {
      views.f[lineAt / 4] = distance;
      views.f[lineAt / 4 + 1] = size;
      lineAt += BYTES.line;
    }
  });
}

function copyAnchors(encoder: GPUCommandEncoder, shapes: Shape[], { buffer, offset }: Section): void {
  const fields = SHAPE.fields.filter(({ name }) => name.endsWith('Anchor'));
  shapes.forEach((shape, index) => {
    anchorsOf(shape).forEach((anchor, end) => {
      if (anchor)
        copyAnchor(encoder, anchor, buffer, offset + ALIGNMENT + index * BYTES.shape + 4 * fields[end].offset);
    });
  });
}

/** Writes the view, then the shapes, then the lines of their tables. */
export function uploadInputs(gpu: Gpu, ring: Ring, encoder: GPUCommandEncoder, inputs: Inputs): Section {
  const bytes = inputs.shapes.reduce((sum, { table }) => sum + BYTES.shape + table.length * BYTES.line, ALIGNMENT);
  const section = ring.take(bytes);
  const views = viewsOf(ring.staging);
  writeStruct(VIEW, viewValues(inputs, (section.offset + ALIGNMENT) / BYTES.shape), views, 0);
  writeShapes(inputs, views, section);
  gpu.device.queue.writeBuffer(section.buffer, section.offset, ring.staging, 0, bytes);
  copyAnchors(encoder, inputs.shapes, section);
  return section;
}
