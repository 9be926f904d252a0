import type { Lens } from '@tessera-ecs/core/internal';
import { roundUp, USAGE } from '../device/buffers.ts';
import { type UniformValue, type Views, viewsOf, writeStruct } from '../device/layout.ts';
import { copyAnchor } from '../poses/placement.ts';
import type { CellPlan } from './cells.ts';
import type { MosaicFrame } from './frame.ts';
import { isCoarse } from './routes.ts';
import { ENCODERS_IN_FLIGHT, type Scratch } from './scratch.ts';
import type { Shape } from './shapes.ts';
import { BYTES, SHAPE, VIEW } from './structs.ts';

/** What the CPU tells the kernels about one encoding. */
export interface Inputs {
  frame: MosaicFrame;
  lens: Lens;
  shapes: Shape[];
  cells: CellPlan;
}

/** Where one encoding's inputs begin: its view, then its shapes, then their steps. */
export interface Slot {
  buffer: GPUBuffer;
  offset: number;
}

/** A whole number of shapes, and of the 256 bytes to which a device may align a uniform. The view fits in one. */
const ALIGNMENT = 768;
const ZEROS = [0, 0, 0, 0];

function viewValues({ frame, lens, shapes, cells }: Inputs, firstShape: number): Record<string, UniformValue> {
  const logarithmic = frame.logarithmicDepth && lens.perspective;
  const slack = frame.depth?.format === 'depth16unorm' ? 2 ** -15 : 2 ** -20;
  const { toPixel, toDepth, rayOrigins, raySteps, pixelWidth, near } = lens;
  return {
    toPixel,
    toDepth,
    rayOrigins,
    raySteps,
    pixelWidth,
    near,
    ...cells,
    size: [frame.source.width, frame.source.height],
    perspective: Number(lens.perspective),
    margin: frame.margin ?? 0,
    front: lens.perspective ? 0 : Math.min(lens.near, 0),
    depthSlack: lens.reversed && !logarithmic ? -slack : slack,
    depthOctaves: logarithmic ? Math.log2(lens.far / lens.near) : 0,
    firstShape,
    shapeCount: shapes.length,
    coarse: Number(shapes.every(isCoarse)),
  };
}

function writeShapes({ shapes, lens }: Inputs, views: Views, { offset }: Slot): void {
  let stepAt = ALIGNMENT + shapes.length * BYTES.shape;
  shapes.forEach(({ ends, steps, fill, ...numbers }, index) => {
    const [start = ZEROS, end = ZEROS] = ends.map(({ position }) => position.map((n, axis) => n - lens.eye[axis]));
    const vectors = { start, end, startAnchor: ZEROS, endAnchor: ZEROS, fill: fill ?? ZEROS };
    const table = { firstStep: (offset + stepAt) / BYTES.step, stepCount: steps.length };
    writeStruct(SHAPE, Object.assign(numbers, vectors, table), views, (ALIGNMENT + index * BYTES.shape) / 4);
    for (const { distance, size } of steps) {
      views.f[stepAt / 4] = distance;
      views.f[stepAt / 4 + 1] = size;
      stepAt += BYTES.step;
    }
  });
}

function copyAnchors(encoder: GPUCommandEncoder, shapes: Shape[], { buffer, offset }: Slot): void {
  const fields = SHAPE.fields.filter(({ name }) => name.endsWith('Anchor'));
  shapes.forEach(({ ends }, index) => {
    ends.forEach(({ anchor }, end) => {
      if (anchor)
        copyAnchor(encoder, anchor, buffer, offset + ALIGNMENT + index * BYTES.shape + 4 * fields[end].offset);
    });
  });
}

/**
 * Gives each encoding a slot of its own in a ring, since `writeBuffer` takes effect before the whole submission:
 * a second camera would otherwise overwrite the first.
 */
export class InputRing {
  #scratch: Scratch;
  #buffer?: GPUBuffer;
  /** The turn in which each slot was last written. */
  #turns: number[] = Array(ENCODERS_IN_FLIGHT).fill(Number.NEGATIVE_INFINITY);
  #next = 0;
  /** As long as one slot. */
  #views = viewsOf(new ArrayBuffer(0));

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  upload(encoder: GPUCommandEncoder, inputs: Inputs): Slot {
    const bytes = inputs.shapes.reduce((sum, { steps }) => sum + BYTES.shape + steps.length * BYTES.step, ALIGNMENT);
    const slot = { buffer: this.#reserve(bytes), offset: this.#next * this.#views.f.byteLength };
    this.#turns[this.#next] = this.#scratch.turn;
    this.#next = (this.#next + 1) % this.#turns.length;

    writeStruct(VIEW, viewValues(inputs, (slot.offset + ALIGNMENT) / BYTES.shape), this.#views, 0);
    writeShapes(inputs, this.#views, slot);
    this.#scratch.gpu.device.queue.writeBuffer(slot.buffer, slot.offset, this.#views.f.buffer, 0, bytes);
    copyAnchors(encoder, inputs.shapes, slot);
    return slot;
  }

  #reserve(bytes: number): GPUBuffer {
    const isFree = this.#scratch.isSubmitted(this.#turns[this.#next]);
    const room = this.#views.f.byteLength;
    if (this.#buffer && isFree && bytes <= room) return this.#buffer;

    const slotBytes = bytes <= room ? room : roundUp(1.5 * bytes, ALIGNMENT);
    const slots = this.#turns.length * (isFree ? 1 : 2);
    const usage = USAGE.uniform | USAGE.storage | USAGE.copyTarget;
    this.#buffer = this.#scratch.replace("the mosaics' shapes", slots * slotBytes, usage);
    this.#turns = Array(slots).fill(Number.NEGATIVE_INFINITY);
    this.#next = 0;
    this.#views = viewsOf(new ArrayBuffer(slotBytes));
    return this.#buffer;
  }
}
