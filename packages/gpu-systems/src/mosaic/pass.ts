import { disposersOf, type Lens, lensOf } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { checkBinding } from '../device/buffers.ts';
import { type Gpu, gpuOf, guard, isLost } from '../device/gpu.ts';
import { firstCellsBySize, planCells } from './cells.ts';
import { recordDispatches } from './dispatches.ts';
import { checkFrame, type MosaicFrame } from './frame.ts';
import { InputRing } from './inputs.ts';
import { Scratch } from './scratch.ts';
import { gatherShapes } from './shapes.ts';
import { BYTES } from './structs.ts';
import { Tally } from './tally.ts';

/** Draws a world's mosaics over one view. */
export interface MosaicPass {
  /**
   * Records the work that writes `frame.source`, with the mosaics over it, to `frame.target`. Sockets are read at
   * this call. It never waits, and the first frame is covered like any other.
   */
  encode(encoder: GPUCommandEncoder, frame: MosaicFrame): void;
  /** Frees its GPU memory. Submit what it has encoded first. */
  dispose(): void;
}

/** What a pass keeps on one device. */
interface Kit {
  scratch: Scratch;
  inputs: InputRing;
  tally?: Tally;
  /** For the size of the last frame. */
  grids?: { width: number; height: number; firsts: Int32Array<ArrayBuffer>; buffer?: GPUBuffer };
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function createKit(gpu: Gpu): Kit {
  const scratch = new Scratch(gpu);
  return { scratch, inputs: new InputRing(scratch) };
}

function encodeFrame(kit: Kit, encoder: GPUCommandEncoder, frame: MosaicFrame): void {
  const { scratch } = kit;
  const { gpu } = scratch;
  const { width, height } = frame.source;
  const camera = lensOf(frame.view, frame.projection, width, height);
  const shapes = gatherShapes(gpu, frame, camera);
  // Without a camera every shape has a fault, and any lens will do to cover the frame.
  const lens = camera ?? (lensOf(IDENTITY, IDENTITY, width, height) as Lens);

  if (kit.grids?.width !== width || kit.grids.height !== height) {
    kit.grids = { width, height, firsts: firstCellsBySize(width, height) };
  }
  const { grids } = kit;
  const cells = planCells(shapes, grids.firsts, width, height);
  const cellsLabel = `the mosaics' blocks in a frame of ${width} × ${height}`;
  checkBinding(gpu, cellsLabel, cells.total * BYTES.cell);

  scratch.begin(encoder);
  kit.tally ??= new Tally(scratch);
  const { tally } = kit;
  if (!grids.buffer) {
    grids.buffer = scratch.replace("the mosaics' grids", grids.firsts.byteLength);
    gpu.device.queue.writeBuffer(grids.buffer, 0, grids.firsts);
  }
  const buffers = {
    firstCellBySize: grids.buffer,
    bounds: scratch.atLeast("the mosaics' bounds", shapes.length * BYTES.rect),
    layers: scratch.atLeast("the mosaics' layers", Math.max(shapes.length, 1) * 2 * BYTES.layer),
    cells: scratch.atLeast("the mosaics' blocks", cells.total * BYTES.cell),
    tally: tally.buffer,
  };
  const inputs = { frame, lens, shapes, cells };
  const slot = kit.inputs.upload(encoder, inputs);
  if (cells.ownCells > 0) tally.releaseCells(encoder);
  if (shapes.some(({ ends }) => ends.some(({ anchor }) => anchor))) tally.collectFaults();
  recordDispatches(gpu, encoder, inputs, slot, buffers);
}

/**
 * Makes the pass that draws a world's mosaics on raw WebGPU. It takes no GPU memory until it is first encoded, and
 * follows the world to a new device by itself.
 */
export function createMosaicPass(world: World): MosaicPass {
  gpuOf(world);
  let kit: Kit | undefined;
  let disposed = false;
  const disposers = disposersOf(world);
  function dispose(): void {
    kit?.scratch.dispose();
    kit = undefined;
    disposed = true;
    disposers.delete(dispose);
  }
  disposers.add(dispose);
  return {
    dispose,
    encode(encoder, frame) {
      if (disposed) throw new Error('This mosaic pass was disposed of. Make another with createMosaicPass(world).');
      if (typeof encoder?.beginComputePass !== 'function') {
        throw new Error('The mosaic pass needs a GPUCommandEncoder. Pass the result of device.createCommandEncoder().');
      }
      checkFrame(frame);
      const gpu = gpuOf(world);
      if (isLost(gpu)) return;
      if (kit?.scratch.gpu !== gpu) {
        kit?.scratch.dispose();
        kit = createKit(gpu);
      }
      const current = kit;
      guard(gpu, 'encoding the mosaic', () => encodeFrame(current, encoder, frame));
    },
  };
}
