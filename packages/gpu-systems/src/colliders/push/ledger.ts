import { checkEntity, framesBegun, readClock, statePer } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { type Collider, changesOf, collidersOf } from '../collider.ts';
import type { Account } from './account.ts';

/** In the world's axes. Both have three numbers, in a flat game too. */
export interface TakenImpulse {
  /** The momentum that the particles have given it. */
  impulse: number[];
  /** About the position of the collider's pose. */
  angularImpulse: number[];
}

/** Here an impulse, a force or a speed has six numbers: three along the axes, and three about them. */
export const SIX = 6;

export const zeros = (): number[] => Array(SIX).fill(0);

/** What has come to a collider, whatever the device and the stages. */
export interface Ledger {
  waiting: number[];
  /** All that the game has ever taken. */
  taken: number[];
  /** The part of that which had not arrived. */
  advanced: number[];
  /** One for each input whose stages meet it. */
  accounts: Set<Account>;
}

export const ledgerOf = /* @__PURE__ */ statePer(
  (_: Collider): Ledger => ({ waiting: zeros(), taken: zeros(), advanced: zeros(), accounts: new Set() }),
);

/**
 * What particles have given a collider since the last call, for the game to apply to its body. Without `mass`, the
 * count begins at the first call.
 */
export function takeImpulse(world: World, eid: EntityId): TakenImpulse {
  checkEntity('takeImpulse', world, eid);
  const collider = collidersOf(world).get(eid);
  if (!collider) throw new Error(`takeImpulse: entity ${eid} is no collider. Call addCollider on it first.`);
  if (!collider.isCounted) changesOf(world).count++;
  collider.isCounted = true;

  const ledger = ledgerOf(collider);
  const underWay = zeros();
  if (framesBegun(world) > 0) for (const account of ledger.accounts) account.pay(underWay, readClock(world));
  const due = ledger.waiting.map((arrived, k) => arrived + (underWay[k] - ledger.advanced[k]));
  for (let k = 0; k < SIX; k++) ledger.taken[k] += due[k];
  ledger.waiting.fill(0);
  ledger.advanced = underWay;
  return { impulse: due.slice(0, 3), angularImpulse: due.slice(3) };
}
