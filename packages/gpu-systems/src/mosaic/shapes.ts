import {
  type BlockStep,
  blockPixels,
  type FrameScale,
  findBareComponents,
  findEnd,
  getComponents,
  hasComponent,
  LARGEST_BLOCK,
  type Lens,
  type MosaicSettings,
  mosaicsOf,
  ORIGIN,
  slotOf,
  smallestAcross,
  socketsOf,
} from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import { type Placement, placementOf } from '../anchors/placement.ts';
import { type Gpu, track } from '../device/gpu.ts';
import { type MosaicFrame, viewportOf } from './frame.ts';
import { FLAG, LARGEST_COORDINATE } from './structs.ts';

/** A mosaic as it is in the frame being drawn. */
export interface Shape {
  entity: EntityId;
  /** One for a sphere and two for a capsule. None after a fault. */
  ends: Placement[];
  radius: number;
  fade: number;
  /** Sizes are in device pixels, unless they count blocks across the sphere. */
  table: readonly BlockStep[];
  /** The smallest block that the table can come to. */
  smallest: number;
  fill: ArrayLike<number> | null;
  flags: number;
}

/** What is known of a picture besides its textures and matrices. */
export interface Doubts {
  /** Why no mosaic can be placed in it. */
  fault?: string;
  /** Whether something inside a shape may have been drawn whatever the depth says. */
  showsThroughWalls?(shape: Shape): boolean;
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

function sizesOf(
  { block, unit }: MosaicSettings,
  frame: MosaicFrame,
  scale: FrameScale,
): Pick<Shape, 'table' | 'smallest'> {
  if (unit === 'across') return { table: block, smallest: smallestAcross(frame.source.height) };
  const table = block.map(({ distance, size }) => ({ distance, size: blockPixels(size, unit, scale) }));
  return { table, smallest: table.reduce((least, { size }) => Math.min(least, size || least), LARGEST_BLOCK) };
}

/** The arrays keep the last values of an entity that has lost its pose. A socket's are kept up to date all the same. */
function endOf(gpu: Gpu, eid: EntityId): Placement {
  const { world } = gpu;
  const socket = socketsOf(world).get(eid);
  if (!socket && !hasComponent(world, eid, getComponents(world).Pose)) {
    return { ...ORIGIN, fault: `entity ${eid} has lost its Pose. Give it one with setPose.` };
  }
  const placement = placementOf(gpu, eid);
  placement.fault ??= socket?.ambiguity;
  return placement;
}

function faultOf({ ends, radius, fade }: Shape, { to }: MosaicSettings, lens: Lens | undefined): string | undefined {
  if (!lens) return 'the view or projection matrix is not finite, or cannot be inverted.';
  if (to !== null && ends.length < 2)
    return 'the entity at its other end was removed. Give it a new `to` with setMosaic.';
  const fault = ends.find((end) => end.fault)?.fault;
  if (fault) return fault;
  if (!(radius >= 0 && isSound(radius))) return `its radius is ${radius}.`;
  if (!(fade >= 0 && isSound(fade))) return `its fade is ${fade}.`;
  const lost = ends.find(({ position }) => !position.every(isSound));
  if (lost) return `its position is [${lost.position.join(', ')}].`;
  return isSound(Math.hypot(lens.eye[0], lens.eye[1], lens.eye[2]))
    ? undefined
    : 'the camera is too far from the origin.';
}

/** It arrives once the game has submitted the frame, so that a handler may dispose of what the frame uses. */
const reportLater = (gpu: Gpu, error: Error): void => track(gpu, Promise.reject(error));

/** Tells the game once, and not in every frame that the fault lasts. */
export function reportFault(gpu: Gpu, eid: EntityId, fault: string, muteFor = 1): void {
  const record = mosaicsOf(gpu.world).get(eid);
  if (!record) return;
  const isNew = record.mutedFor === 0;
  record.mutedFor = muteFor;
  if (!isNew) return;
  const outcome = record.settings.onFault === 'cover' ? 'covers the whole frame' : 'is not drawn';
  reportLater(gpu, new Error(`The mosaic of entity ${eid} ${outcome}, because ${fault}`));
}

/** Reads every mosaic that is switched on, and its sockets, as they are now. */
export function gatherShapes(gpu: Gpu, frame: MosaicFrame, lens: Lens | undefined, doubts: Doubts): Shape[] {
  // A game that has only mosaics need not run `poseSystem`, which would tell it.
  for (const error of findBareComponents(gpu.world)) reportLater(gpu, error);
  const { Mosaic } = getComponents(gpu.world);
  const scale = { height: viewportOf(frame)[3], pixelRatio: frame.pixelRatio ?? 1 };
  const shapes: Shape[] = [];
  for (const [entity, record] of mosaicsOf(gpu.world)) {
    const { settings } = record;
    if (!settings.enabled) continue;
    const slot = slotOf(gpu.world, entity);
    const ends = [endOf(gpu, entity)];
    const end = findEnd(gpu.world, entity, record);
    if (end !== undefined) ends.push(endOf(gpu, end));
    const shape: Shape = {
      entity,
      ends,
      radius: Mosaic.radius[slot],
      fade: Mosaic.fade[slot],
      fill: settings.fill,
      flags: flagsOf(settings, frame),
      ...sizesOf(settings, frame, scale),
    };
    const fault = doubts.fault ?? faultOf(shape, settings, lens);
    if (fault) {
      reportFault(gpu, entity, fault);
      Object.assign(shape, { ends: [], radius: 0, fade: 0, flags: shape.flags | FLAG.faulty });
    } else {
      if (record.mutedFor > 0) record.mutedFor--;
      if (shape.flags & FLAG.occluded && doubts.showsThroughWalls?.(shape)) shape.flags &= ~FLAG.occluded;
    }
    shapes.push(shape);
  }
  return shapes;
}
