import { disposersOf, type Lens, lensOf } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { gpuOf, guard, isLost } from '../device/gpu.ts';
import { checkFrame, type MosaicFrame, viewportOf } from './frame.ts';
import { Kit } from './kit.ts';
import { type Doubts, gatherShapes } from './shapes.ts';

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

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function encodeFrame(kit: Kit, encoder: GPUCommandEncoder, frame: MosaicFrame, doubts: Doubts): void {
  const { gpu } = kit;
  const camera = lensOf(frame.view, frame.projection, viewportOf(frame));
  const shapes = gatherShapes(gpu, frame, camera, doubts);
  // Without a camera every shape has a fault, and any lens will do to cover the frame.
  const lens = camera ?? (lensOf(IDENTITY, IDENTITY, [0, 0, 1, 1]) as Lens);
  guard(gpu, 'encoding the mosaic', () => kit.record(encoder, { frame, lens, shapes }));
}

/** A pass for a caller that saw how each picture was drawn, and gives its `doubts` about the one being encoded. */
export function createPass(world: World, doubts: () => Doubts): MosaicPass {
  gpuOf(world);
  let kit: Kit | undefined;
  let disposed = false;
  const disposers = disposersOf(world);
  function dispose(): void {
    kit?.destroy();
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
      if (kit?.gpu !== gpu) {
        kit?.destroy();
        kit = new Kit(gpu);
      }
      encodeFrame(kit, encoder, frame, doubts());
    },
  };
}

/**
 * Makes the pass that draws a world's mosaics on raw WebGPU. It takes no GPU memory until it is first encoded, and
 * follows the world to a new device by itself.
 */
export function createMosaicPass(world: World): MosaicPass {
  return createPass(world, () => ({}));
}
