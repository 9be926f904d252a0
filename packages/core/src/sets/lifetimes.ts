import type { EntityId, World } from 'bitecs';
import { EVERYONE, onRemove } from '../world/bitecs.ts';
import { slotOf } from '../world/entities.ts';
import { listen } from '../world/listen.ts';
import { statePerWorld } from '../world/state.ts';
import { withRoom } from './slot-set.ts';

/** bitecs hands a removed id out again at once, so only this record tells an entity from the next in its slot. */
export interface Lifetimes {
  /** A moment to ask `diedSince` about later. */
  readonly now: number;
  diedSince(slot: number, moment: number): boolean;
}

export const lifetimesOf: (world: World) => Lifetimes = /* @__PURE__ */ statePerWorld((world) => {
  let diedAt = new Float64Array(0);
  let resetAt = 0;
  const lifetimes = { now: 0, diedSince: (slot: number, moment: number) => diedAt[slot] > moment || resetAt > moment };
  const noteDeath = (eid: EntityId): void => {
    const slot = slotOf(world, eid);
    diedAt = withRoom(diedAt, slot + 1);
    diedAt[slot] = ++lifetimes.now;
  };
  listen(world, [onRemove(EVERYONE, noteDeath)], (wasReset) => {
    if (wasReset) resetAt = ++lifetimes.now;
  });
  return lifetimes;
});
