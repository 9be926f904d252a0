import {
  type BlockStep,
  blockPixels,
  getComponents,
  LARGEST_BLOCK,
  type Lens,
  type MosaicRecord,
  type MosaicSettings,
  mosaicsOf,
  reportError,
  slotOf,
  smallestAcross,
} from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { type Placement, placementOf } from '../poses/placement.ts';
import type { MosaicFrame } from './frame.ts';
import { FLAG, LARGEST_COORDINATE } from './structs.ts';

/** A mosaic as it is in the frame being drawn. */
export interface Shape {
  entity: EntityId;
  /** One for a sphere and two for a capsule. None after a fault. */
  ends: Placement[];
  radius: number;
  fade: number;
  /** Sizes are in device pixels, unless they count blocks across the sphere. */
  steps: readonly BlockStep[];
  /** The smallest block that the steps can come to. */
  smallest: number;
  fill: ArrayLike<number> | null;
  flags: number;
}

const isSound = (value: number): boolean => Math.abs(value) <= LARGEST_COORDINATE;

function flagsOf(settings: MosaicSettings, frame: MosaicFrame): number {
  const { mask, invert } = settings;
  const wholeFrame = mask === 'frame';
  return (
    (settings.to !== null ? FLAG.capsule : 0) |
    (wholeFrame ? FLAG.wholeFrame : 0) |
    (mask === 'pixel' ? FLAG.byPixel : 0) |
    (invert && !wholeFrame ? FLAG.inverted : 0) |
    (settings.travel ? FLAG.travels : 0) |
    (settings.fill ? FLAG.filled : 0) |
    (frame.depth && settings.occlude && !invert && !wholeFrame ? FLAG.occluded : 0) |
    (settings.unit === 'across' ? FLAG.sizedAcross : 0) |
    (settings.onFault === 'skip' ? FLAG.skipsFaults : 0)
  );
}

function sizesOf({ block, unit }: MosaicSettings, frame: MosaicFrame): Pick<Shape, 'steps' | 'smallest'> {
  if (unit === 'across') return { steps: block, smallest: smallestAcross(frame.source.height) };
  const scale = { height: frame.source.height, pixelRatio: frame.pixelRatio ?? 1 };
  const steps = block.map(({ distance, size }) => ({ distance, size: blockPixels(size, unit, scale) }));
  return { steps, smallest: steps.reduce((least, { size }) => Math.min(least, size || least), LARGEST_BLOCK) };
}

function faultOf({ ends, radius, fade }: Shape, record: MosaicRecord, lens: Lens | undefined): string | undefined {
  if (!lens) return 'the view or projection matrix is not finite, or cannot be inverted.';
  if (record.lostEnd) return 'the entity at its other end was removed. Give it a new `to` with setMosaic.';
  if (!(radius >= 0 && isSound(radius))) return `its radius is ${radius}.`;
  if (!(fade >= 0 && isSound(fade))) return `its fade is ${fade}.`;
  const lost = ends.find(({ position }) => !position.every(isSound));
  if (lost) return lost.fault ?? `its position is [${lost.position.join(', ')}].`;
  return isSound(Math.hypot(lens.eye[0], lens.eye[1], lens.eye[2]))
    ? undefined
    : 'the camera is too far from the origin.';
}

/** Tells the game once, and not in every frame that the fault lasts. */
export function reportFault({ world }: Gpu, eid: EntityId, fault: string, muteFor = 1): void {
  const record = mosaicsOf(world).get(eid);
  if (!record) return;
  const isNew = record.mutedFor === 0;
  record.mutedFor = muteFor;
  if (!isNew) return;
  const outcome = record.settings.onFault === 'cover' ? 'covers the whole frame' : 'is not drawn';
  reportError(world, new Error(`The mosaic of entity ${eid} ${outcome}, because ${fault}`));
}

/** Reads every mosaic that is switched on, and its sockets, as they are now. */
export function gatherShapes(gpu: Gpu, frame: MosaicFrame, lens: Lens | undefined): Shape[] {
  const { Mosaic } = getComponents(gpu.world);
  const shapes: Shape[] = [];
  for (const [entity, record] of mosaicsOf(gpu.world)) {
    const { settings } = record;
    if (!settings.enabled) continue;
    const slot = slotOf(gpu.world, entity);
    const ends = [placementOf(gpu, entity)];
    if (settings.to !== null && !record.lostEnd) ends.push(placementOf(gpu, settings.to));
    const shape: Shape = {
      entity,
      ends,
      radius: Mosaic.radius[slot],
      fade: Mosaic.fade[slot],
      fill: settings.fill,
      flags: flagsOf(settings, frame),
      ...sizesOf(settings, frame),
    };
    const fault = faultOf(shape, record, lens);
    if (fault) {
      shape.ends = [];
      shape.flags |= FLAG.faulty;
      reportFault(gpu, entity, fault);
    } else if (record.mutedFor > 0) {
      record.mutedFor--;
    }
    shapes.push(shape);
  }
  return shapes;
}
