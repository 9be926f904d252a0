import { addComponent, type EntityId, hasComponent, onRemove, type World } from 'bitecs';
import { ensurePose } from '../pose/pose.ts';
import { socketsOf } from '../pose/socket.ts';
import { getComponents } from '../world/components.ts';
import { listen } from '../world/dispose.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { recordsOf } from '../world/records.ts';
import { statePer } from '../world/state.ts';
import { type MosaicOptions, type MosaicSettings, resolveSettings } from './options.ts';

export const MAX_MOSAICS = 65_536;

export interface MosaicRecord {
  /** `radius` and `fade` are as last given. The `Mosaic` component has those in force. */
  settings: MosaicSettings;
  /** The entity at the capsule's other end has gone, and its id may be another's by now. */
  lostEnd: boolean;
  /** For how many more sound drawings a fault counts as the one that `onError` has already heard of. */
  mutedFor: number;
}

export const mosaicsOf = /* @__PURE__ */ recordsOf<MosaicRecord>('Mosaic');

const capsuleEndTagOf = statePer((world: World) => {
  const CapsuleEnd = {};
  listen(world, onRemove(CapsuleEnd), (end) => {
    for (const record of mosaicsOf(world).values()) if (record.settings.to === end) record.lostEnd = true;
  });
  return CapsuleEnd;
});

function checkEnd(what: string, world: World, to: MosaicOptions['to']): void {
  if (to === undefined || to === null) return;
  checkEntity(`${what}: to`, world, to);
  if (!hasComponent(world, to, getComponents(world).Pose)) {
    throw new Error(`${what}: to is entity ${to}, which has no pose. Give a socket, or call setPose on it first.`);
  }
}

/** Writes what was given, and leaves alone what the game may be animating. */
function applyOptions(world: World, eid: EntityId, { radius, fade, to }: Partial<MosaicOptions>): void {
  const { Mosaic } = getComponents(world);
  if (radius !== undefined) Mosaic.radius[slotOf(world, eid)] = radius;
  if (fade !== undefined) Mosaic.fade[slotOf(world, eid)] = fade;
  if (to !== undefined && to !== null) addComponent(world, to, capsuleEndTagOf(world));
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
  if (mosaicsOf(world).size >= MAX_MOSAICS) {
    throw new Error(`${what}: a world holds at most ${MAX_MOSAICS} mosaics. Remove some, or use fewer, larger ones.`);
  }
  return settings;
}

export function putMosaic(world: World, eid: EntityId, settings: MosaicSettings): EntityId {
  mosaicsOf(world).set(eid, { settings, lostEnd: false, mutedFor: 0 });
  applyOptions(world, eid, { ...settings, radius: settings.radius ?? 0 });
  ensurePose(world, eid);
  addComponent(world, eid, getComponents(world).Mosaic);
  return eid;
}

/** Changes a mosaic from the next time that it is drawn. What is left out stays as it is. */
export function setMosaic(world: World, eid: EntityId, options: Partial<MosaicOptions>): void {
  checkEntity('setMosaic', world, eid);
  const record = mosaicsOf(world).get(eid);
  if (!record) throw new Error(`setMosaic: entity ${eid} has no mosaic. Call addMosaic(world, eid, options) first.`);
  const settings = resolveSettings('setMosaic', options, record.settings);
  if (options.radius !== undefined && socketsOf(world).get(eid)?.setsRadius) {
    throw new Error(
      `setMosaic: entity ${eid} is fitted, so its radius follows its part. For one of your own, use addMosaic.`,
    );
  }
  checkEnd('setMosaic', world, options.to);
  record.settings = settings;
  if (options.to !== undefined) record.lostEnd = false;
  applyOptions(world, eid, options);
}
