import type { EntityId, World } from 'bitecs';
import { onRemoveEntity, slotMask } from '../world/bitecs.ts';
import { listen } from '../world/listen.ts';
import { statePerWorld } from '../world/state.ts';
import { withRoom } from './slot-set.ts';

/** bitecs hands a removed id out again at once, so only this record tells an entity from the next in its slot. */
export interface Lifetimes {
  /** How many entities have been removed so far: a time to ask `diedSince` about later. */
  readonly removals: number;
  diedSince(slot: number, removals: number): boolean;
}

export const lifetimesOf: (world: World) => Lifetimes = /* @__PURE__ */ statePerWorld((world) => {
  const mask = slotMask(world);
  let diedAt = new Float64Array(0);
  let resetAt = 0;
  const lifetimes = {
    removals: 0,
    diedSince: (slot: number, removals: number) => diedAt[slot] > removals || resetAt > removals,
  };
  const noteDeath = (eid: EntityId): void => {
    const slot = eid & mask;
    diedAt = withRoom(diedAt, slot + 1);
    diedAt[slot] = ++lifetimes.removals;
  };
  listen(world, [onRemoveEntity(noteDeath)], (wasReset) => {
    if (wasReset) resetAt = ++lifetimes.removals;
  });
  return lifetimes;
});
