import { checkBinding, createBuffer } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { ReplaceableBuffer } from '../device/growing-buffer.ts';
import { firstCellsBySize, planCells } from './cells.ts';
import { recordDispatches } from './dispatches.ts';
import { InFlight } from './in-flight.ts';
import { type Inputs, uploadInputs } from './inputs.ts';
import { firstSizeOf, hasOneSize, methodOf } from './methods.ts';
import { Ring } from './ring.ts';
import { BYTES } from './structs.ts';
import { Tally } from './tally.ts';
import { tilingOf } from './tiling.ts';

/** What a pass keeps on one device. It takes no memory until it first records. */
export class Kit {
  readonly gpu: Gpu;
  #inFlight = new InFlight();
  #ring: Ring;
  #buffers: Record<'bounds' | 'layers' | 'blocks', ReplaceableBuffer>;
  #tally?: Tally;
  #hasMixedSizes = false;
  /** For the size of the last frame. */
  #grids?: { width: number; height: number; firsts: Int32Array<ArrayBuffer>; buffer: GPUBuffer };

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.#ring = new Ring(gpu, this.#inFlight);
    const bufferFor = (part: string): ReplaceableBuffer =>
      new ReplaceableBuffer(gpu, `the mosaics' ${part}`, (old) => this.#inFlight.retire(old));
    this.#buffers = { bounds: bufferFor('bounds'), layers: bufferFor('layers'), blocks: bufferFor('blocks') };
  }

  record(encoder: GPUCommandEncoder, { frame, lens, shapes }: Pick<Inputs, 'frame' | 'lens' | 'shapes'>): void {
    const { gpu } = this;
    const { width, height } = frame.source;
    let grids = this.#grids?.width === width && this.#grids.height === height ? this.#grids : undefined;
    const firsts = grids?.firsts ?? firstCellsBySize(width, height);
    const cells = planCells(shapes, firsts, width, height);
    checkBinding(gpu, `the mosaics' blocks in a frame of ${width} × ${height}`, cells.total * BYTES.cell);

    this.#inFlight.begin(encoder);
    if (!grids) {
      grids = { width, height, firsts, buffer: createBuffer(gpu, "the mosaics' grids", firsts.byteLength) };
      gpu.device.queue.writeBuffer(grids.buffer, 0, firsts);
      this.#inFlight.retire(this.#grids?.buffer);
      this.#grids = grids;
    }
    this.#tally ??= new Tally(gpu);
    const { bounds, layers, blocks } = this.#buffers;
    const buffers = {
      firstCellBySize: grids.buffer,
      bounds: bounds.fit(shapes.length * BYTES.rect),
      layers: layers.fit(Math.max(shapes.length, 1) * 2 * BYTES.layer),
      cells: blocks.fit(cells.total * BYTES.cell),
      tally: this.#tally.buffer,
    };
    this.#hasMixedSizes ||= !hasOneSize(shapes);
    const inputs = {
      frame,
      lens,
      shapes,
      cells,
      method: methodOf(shapes, frame, this.#hasMixedSizes),
      tiling: tilingOf(firstSizeOf(shapes)),
    };
    const section = uploadInputs(gpu, this.#ring, encoder, inputs);
    if (cells.ownCells > 0) this.#tally.releaseCells(encoder);
    if (shapes.some(({ ends }) => ends.some(({ anchor }) => anchor))) this.#tally.collectFaults();
    recordDispatches(gpu, encoder, inputs, section, buffers);
  }

  destroy(): void {
    for (const buffer of Object.values(this.#buffers)) buffer.destroy();
    this.#grids?.buffer.destroy();
    this.#ring.destroy();
    this.#tally?.destroy();
    this.#inFlight.destroy();
  }
}
