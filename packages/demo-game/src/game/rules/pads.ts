import { addComponents, type EntityId, query, removeComponent, removeEntity } from 'bitecs';
import { spawn } from '../../rules/spawn.ts';
import { gapBetween, gapToWisp, type Place, placeOf, randomPlace } from './pond.ts';
import { hurtWisp, scoreLantern } from './round.ts';
import type { GameWorld } from './world.ts';

/** A pad's veil thins between these distances from the wisp. */
export const SIGHT = { far: 8.5, near: 4.5 };
/** `need` is a share of all the fireflies that there can be. */
export const LANTERN = { count: 3, reach: 2.6, rate: 0.9, need: 0.035 };
/** A frog snaps between these times after it has been seen, and then dives. */
export const FROG = { count: 3, reach: 2.8, rate: 1.2, from: 0.8, until: 2.6 };
const PAD_SPACING = 4.5;

export function addPad(world: GameWorld, kind: 'Lantern' | 'Frog', place: Place): EntityId {
  const { Position, Pad, Catcher } = world.components;
  const eid = spawn(world, [Position, place]);
  addComponents(world, eid, Pad, Catcher, world.components[kind]);
  Pad.veil[eid] = 1;
  Pad.secondsSeen[eid] = Catcher.rate[eid] = Catcher.taken[eid] = 0;
  Catcher.reach[eid] = kind === 'Frog' ? FROG.reach : LANTERN.reach;
  return eid;
}

/** Replaces the pads that have gone, in free places out of the sight of the wisp. */
export function padSupplySystem(world: GameWorld): GameWorld {
  const { Pad, Lantern, Frog } = world.components;
  const missing = (kind: object, count: number): number => count - query(world, [Pad, kind]).length;
  const [lanterns, frogs] = [missing(Lantern, LANTERN.count), missing(Frog, FROG.count)];
  // Two at a time, or a newcomer would be known by the one that it replaces.
  if (lanterns + frogs < 2) return world;

  const places: Place[] = [];
  const taken = Array.from(query(world, [Pad]), (eid) => placeOf(world, eid));
  for (let attempt = 0; attempt < 100 && places.length < lanterns + frogs; attempt++) {
    const place = randomPlace(world);
    const isFree = [...taken, ...places].every((other) => gapBetween(place, other) > PAD_SPACING);
    if (isFree && gapBetween(place, placeOf(world, world.wisp)) > SIGHT.far) places.push(place);
  }
  for (const [k, place] of places.entries()) addPad(world, k < lanterns ? 'Lantern' : 'Frog', place);
  return world;
}

export function veilSystem(world: GameWorld): GameWorld {
  const { Pad } = world.components;
  for (const eid of query(world, [Pad])) {
    const veil = (gapToWisp(world, eid) - SIGHT.near) / (SIGHT.far - SIGHT.near);
    if (Pad.veil[eid] === 0) Pad.secondsSeen[eid] += world.delta;
    else Pad.veil[eid] = Math.min(Math.max(veil, 0), 1);
  }
  return world;
}

export function lanternSystem(world: GameWorld): GameWorld {
  const { Pad, Lantern, Lit, Catcher } = world.components;
  for (const eid of [...query(world, [Pad, Lantern])]) {
    Catcher.rate[eid] = Pad.veil[eid] === 0 ? LANTERN.rate : 0;
    if (Catcher.taken[eid] < LANTERN.need) continue;
    removeComponent(world, eid, Pad, Catcher);
    addComponents(world, eid, Lit);
    Lit.order[eid] = world.round.lanterns;
    scoreLantern(world, eid);
  }
  return world;
}

export function frogSystem(world: GameWorld): GameWorld {
  const { Pad, Frog, Catcher } = world.components;
  for (const eid of [...query(world, [Pad, Frog])]) {
    if (Pad.secondsSeen[eid] < FROG.from) continue;
    Catcher.rate[eid] = FROG.rate;
    if (gapToWisp(world, eid) < FROG.reach) hurtWisp(world);
    if (Pad.secondsSeen[eid] > FROG.until) removeEntity(world, eid);
  }
  return world;
}
