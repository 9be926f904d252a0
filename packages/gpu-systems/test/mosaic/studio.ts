import { addEntity, type EntityId } from 'bitecs';
import { addMosaic, createMosaicPass, type MosaicFrame, type MosaicOptions, setPose, settle } from 'tessera-ecs';
import { mat4d } from 'wgpu-matrix';
import { createGpuWorld, device as defaultDevice } from '../support/device.ts';
import type { Picture } from './pictures.ts';
import { type Camera, type Capsule, hits, raysOf } from './rays.ts';
import { createSource, createTarget, readTexture } from './textures.ts';

/** A byte's rounding, and that of the half float in which a mean is kept. */
export const ROUNDING = 0.63;

/** At the origin, looking down −z, with a field of view of 90°. */
export const cameraFor = ({ width, height }: Picture): Camera => ({
  view: mat4d.identity(),
  projection: mat4d.perspective(Math.PI / 2, width / height, 0.1, 100),
});

/** Says for each pixel whether the ray through its centre meets the capsule. */
export function seenThrough(picture: Picture, capsule: Capsule, camera = cameraFor(picture)) {
  const rayAt = raysOf(camera, picture.width, picture.height);
  return (x: number, y: number): boolean => hits(rayAt(x + 0.5, y + 0.5), capsule);
}

/** A world, a pass, and a picture to draw its mosaics over. */
export function createStudio(
  picture: Picture,
  sourceFormat: GPUTextureFormat = 'rgba8unorm',
  targetFormat: GPUTextureFormat = sourceFormat.includes('float') ? 'rgba16float' : 'rgba8unorm',
  device = defaultDevice,
) {
  const world = createGpuWorld(undefined, device);
  const pass = createMosaicPass(world);
  const source = createSource(device, picture, sourceFormat);
  const frame = { source, target: createTarget(device, picture, targetFormat), ...cameraFor(picture) };

  function place(position: number[]): EntityId {
    const eid = addEntity(world);
    setPose(world, eid, { position });
    return eid;
  }

  function submit(changes: Partial<MosaicFrame> = {}): void {
    const encoder = device.createCommandEncoder();
    pass.encode(encoder, { ...frame, ...changes });
    device.queue.submit([encoder.finish()]);
  }

  const read = (): Promise<Picture> => readTexture(device, frame.target);

  /** Rejects if anything was reported to `onError`. */
  async function draw(changes?: Partial<MosaicFrame>): Promise<Picture> {
    submit(changes);
    await settle(world);
    return read();
  }

  const add = (position: number[], options: MosaicOptions): EntityId => addMosaic(world, place(position), options);
  return { world, pass, frame, place, add, submit, read, draw };
}
