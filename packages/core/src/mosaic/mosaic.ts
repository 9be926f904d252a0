import type { EntityId, World } from 'bitecs';
import { ensurePose } from '../pose/pose.ts';
import { findPath, followPath, type SocketPath, socketsOf } from '../pose/socket-records.ts';
import { hasComponent, isPrefab } from '../world/bitecs.ts';
import { getComponents } from '../world/components.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { type Records, recordsOf } from '../world/records.ts';
import { type MosaicOptions, type MosaicSettings, resolveSettings } from './options.ts';

export const MAX_MOSAICS = 65_536;

/** The id of an entity that has been removed may be another's by now. */
interface End {
  readonly eid: EntityId;
  isRemoved: boolean;
}

export interface MosaicRecord {
  /** `radius` and `fade` are as last given. The `Mosaic` component has those in force. */
  settings: MosaicSettings;
  /** A capsule's other end. An instance has the way to its own until that is first needed, as it may come later. */
  end?: End | SocketPath;
  /** For how many more sound drawings a fault counts as the one that `onError` has already heard of. */
  mutedFor: number;
}

export const mosaicsOf: (world: World) => Records<MosaicRecord> = /* @__PURE__ */ recordsOf<MosaicRecord>('Mosaic', {
  inherit({ settings, end }, world, eid, source) {
    if (!isPrefab(world, eid)) checkRoom(`Entity ${eid} cannot inherit a mosaic`, world);
    const path = end && 'eid' in end && !end.isRemoved ? findPath(world, source, end.eid) : undefined;
    ensurePose(world, eid);
    mosaicsOf(world).add(eid, { settings, end: path ?? end, mutedFor: 0 });
  },
});

const endsOf = /* @__PURE__ */ recordsOf<End>(undefined, { release: (end) => Object.assign(end, { isRemoved: true }) });

function endAt(world: World, eid: EntityId): End {
  const ends = endsOf(world);
  if (!ends.has(eid)) ends.add(eid, { eid, isRemoved: false });
  return ends.get(eid) as End;
}

/** The entity at a capsule's other end, unless it has gone. */
export function findEnd(world: World, eid: EntityId, record: MosaicRecord): EntityId | undefined {
  if (record.end && 'up' in record.end) {
    const found = followPath(world, eid, record.end);
    if (found === undefined) return undefined;
    record.end = endAt(world, found);
  }
  return record.end?.isRemoved ? undefined : record.end?.eid;
}

function checkRoom(what: string, world: World): void {
  if (mosaicsOf(world).size < MAX_MOSAICS) return;
  throw new Error(`${what}: a world holds at most ${MAX_MOSAICS} mosaics. Remove some, or use fewer, larger ones.`);
}

function checkEnd(what: string, world: World, to: MosaicOptions['to']): void {
  if (to === undefined || to === null) return;
  checkEntity(`${what}: to`, world, to);
  if (!hasComponent(world, to, getComponents(world).Pose)) {
    throw new Error(`${what}: to is entity ${to}, which has no pose. Give a socket, or call setPose on it first.`);
  }
}

/** Writes what was given, and leaves alone what the game may be animating. */
function applyOptions(world: World, eid: EntityId, record: MosaicRecord, changes: Partial<MosaicOptions>): void {
  const { radius, fade, to } = changes;
  const { Mosaic } = getComponents(world);
  if (radius !== undefined) Mosaic.radius[slotOf(world, eid)] = radius;
  if (fade !== undefined) Mosaic.fade[slotOf(world, eid)] = fade;
  if (to !== undefined) record.end = to === null ? undefined : endAt(world, to);
}

/**
 * Hides a sphere around an entity, which is usually a socket, in every view that draws the world's mosaics.
 * It lasts until the entity is removed. Returns `eid`.
 */
export function addMosaic(world: World, eid: EntityId, options: MosaicOptions): EntityId {
  checkEntity('addMosaic', world, eid);
  if (mosaicsOf(world).has(eid)) {
    throw new Error(`addMosaic: entity ${eid} has a mosaic already. Change it with setMosaic.`);
  }
  return putMosaic(world, eid, checkMosaic('addMosaic', world, options));
}

/** Refuses a new mosaic before anything has been added for it. */
export function checkMosaic(what: string, world: World, options: MosaicOptions): MosaicSettings {
  const settings = resolveSettings(what, options);
  checkEnd(what, world, options.to);
  checkRoom(what, world);
  return settings;
}

export function putMosaic(world: World, eid: EntityId, settings: MosaicSettings): EntityId {
  const record: MosaicRecord = { settings, end: undefined, mutedFor: 0 };
  applyOptions(world, eid, record, { ...settings, radius: settings.radius ?? 0 });
  ensurePose(world, eid);
  mosaicsOf(world).add(eid, record);
  return eid;
}

/** Changes a mosaic from the next time that it is drawn. What is left out stays as it is. */
export function setMosaic(world: World, eid: EntityId, options: Partial<MosaicOptions>): void {
  checkEntity('setMosaic', world, eid);
  const record = mosaicsOf(world).get(eid);
  if (!record) throw new Error(`setMosaic: entity ${eid} has no mosaic. Call addMosaic(world, eid, options) first.`);
  const settings = resolveSettings('setMosaic', options, record.settings);
  if (options.radius !== undefined && socketsOf(world).get(eid)?.plan.setsRadius) {
    throw new Error(
      `setMosaic: entity ${eid} is fitted, so its radius follows its part. For one of your own, use addMosaic.`,
    );
  }
  checkEnd('setMosaic', world, options.to);
  record.settings = settings;
  applyOptions(world, eid, record, options);
}
