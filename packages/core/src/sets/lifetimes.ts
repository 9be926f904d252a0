import { Not, onRemove, type World } from 'bitecs';
import { listen } from '../world/dispose.ts';
import { slotOf } from '../world/entities.ts';
import { statePer } from '../world/state.ts';
import { withRoom } from './slot-set.ts';

/** bitecs hands a removed id out again at once, so only this record tells an entity from the next in its slot. */
export interface Lifetimes {
  /** A moment to ask `diedSince` about later. */
  readonly now: number;
  diedSince(slot: number, moment: number): boolean;
}

export const lifetimesOf: (world: World) => Lifetimes = /* @__PURE__ */ statePer((world: World) => {
  let diedAt = new Float64Array(0);
  const lifetimes = { now: 0, diedSince: (slot: number, moment: number) => diedAt[slot] > moment };
  // No entity has this tag, so an entity stops matching only when it is removed.
  const Nothing = {};
  listen(world, onRemove(Not(Nothing)), (eid) => {
    const slot = slotOf(world, eid);
    diedAt = withRoom(diedAt, slot + 1);
    diedAt[slot] = ++lifetimes.now;
  });
  return lifetimes;
});
