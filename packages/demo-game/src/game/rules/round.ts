import type { EntityId } from 'bitecs';
import type { GameWorld, Round } from './world.ts';

export const LANTERNS_TO_WIN = 20;
const LIGHT = { seconds: 36, perLantern: 0.22, perHurt: 0.125 };
const POINTS = { lantern: 100, bat: 50, fullLight: 2000 };
const LONGEST_STREAK = 5;
const SAFE_SECONDS = 1.5;

export const createRound = (): Round => ({ phase: 'ready', score: 0, lanterns: 0, streak: 1, light: 1, safeFor: 0 });

export function scoreLantern({ round, happenings }: GameWorld, eid: EntityId): void {
  const points = POINTS.lantern * round.streak;
  round.score += points;
  round.lanterns++;
  round.streak = Math.min(round.streak + 1, LONGEST_STREAK);
  round.light = Math.min(round.light + LIGHT.perLantern, 1);
  happenings.push({ kind: 'lit', eid, points });
}

export function scoreBat({ round, happenings }: GameWorld, eid: EntityId): void {
  round.score += POINTS.bat;
  happenings.push({ kind: 'scared', eid, points: POINTS.bat });
}

export function hurtWisp({ round, happenings, wisp }: GameWorld): void {
  if (round.safeFor > 0) return;
  Object.assign(round, { light: round.light - LIGHT.perHurt, streak: 1, safeFor: SAFE_SECONDS });
  happenings.push({ kind: 'hurt', eid: wisp });
}

/** Burns the wisp's light, twice as fast by the last lantern, and ends the round. */
export function roundSystem(world: GameWorld): GameWorld {
  const { round, delta } = world;
  round.safeFor -= delta;
  round.light = Math.max(0, round.light - (delta / LIGHT.seconds) * (1 + round.lanterns / LANTERNS_TO_WIN));
  if (round.lanterns >= LANTERNS_TO_WIN) {
    round.phase = 'won';
    round.score += Math.round(round.light * POINTS.fullLight);
  } else if (round.light === 0) {
    round.phase = 'lost';
  }
  return world;
}
