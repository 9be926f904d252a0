// The game says neither when it applies an impulse, nor whether a joint or the floor holds the body. Both show in how
// the body's speeds change, which is all that this looks at. All pushes here are accelerations.

import { SIX } from './ledger.ts';

/** The game may apply an impulse in any of so many looks, from the one after it takes it. */
export const LAGS = 8;

/** The share of each of these that is left after a look. */
const KEPT = { evidence: 0.7, misfit: 0.95, usualFreedom: 0.97 };
/** A second. The game's own forces are learnt so fast where they are in doubt. Any faster, and a wrong mass rings. */
const LEARNING_RATE = 6;
/** Less than this tells nothing. */
const FAINT = 1e-3;
/** A change of more than this, beside the particles' pushes, is a knock and no force. */
const KNOCK = 20;

export const within = (value: number, most: number): number => Math.min(Math.max(value, -most), most);

/** How a body responds along or about one axis. */
class Axis {
  /** 1 if it gives way to a push, and 0 if it is held. */
  freedom = 1;
  usualFreedom = 1;
  /** What the game took, newest first. */
  private readonly taken: number[] = Array(LAGS + 1).fill(0);
  private isNew = true;
  private middle = 0;
  private spread = 0;
  /** What the body did, and by how much that differs from the look before. */
  private seen = 0;
  private jerk = 0;
  /** The part of what is seen that is the game's own, such as gravity. */
  private own = 0;
  /** How much has been seen of late that speaks against its being held, and against its being free. */
  private moved = 0;
  private resisted = 0;

  /** Adds how badly each lag explains what is seen, and after those how badly none does. */
  observe(taken: number, seen: number, misfits: number[]): void {
    // A body may be in the midst of its pushes when it is given a mass.
    if (this.isNew) this.taken.fill(taken);
    this.isNew = false;
    this.taken.copyWithin(1, 0)[0] = taken;
    const [least, most] = [Math.min(...this.taken), Math.max(...this.taken)];
    [this.middle, this.spread] = [(least + most) / 2, most - least];
    [this.jerk, this.seen] = [within(seen - this.seen, 2 * this.spread), seen];
    for (let lag = 0; lag <= LAGS; lag++) misfits[lag] += this.freedom * Math.abs(this.jerk - this.changeAt(lag));
  }

  /** Gives the part of what was seen that the particles have caused. */
  explain(knownLag: number | undefined, seconds: number): number {
    const { seen, jerk, middle, spread } = this;
    // Only the oldest push has surely had its effect. Doubt counts as freedom, which is the stable mistake.
    const [lag, doubt] = knownLag === undefined ? [LAGS - 1, 2] : [knownLag, 1.2];
    const misfit = Math.abs(jerk - this.changeAt(lag));
    this.moved = this.moved * KEPT.evidence + doubt * Math.abs(jerk);
    this.resisted = this.resisted * KEPT.evidence + misfit;
    if (this.moved + this.resisted > FAINT) this.freedom = Math.min(this.moved / this.resisted, 1) ** 2;
    this.usualFreedom = this.freedom + (this.usualFreedom - this.freedom) * KEPT.usualFreedom;

    const rest = seen - (knownLag === undefined ? middle : this.taken[lag]);
    if (spread < FAINT || (knownLag !== undefined && this.resisted < 0.05 * this.moved)) this.own = rest;
    else this.own += within(rest - this.own, spread + KNOCK) * Math.min(LEARNING_RATE * seconds, 1);
    // Whenever the game applies them, not much more than the last pushes can have come from the particles.
    return middle + within(seen - this.own - middle, spread);
  }

  private changeAt(lag: number): number {
    return lag < LAGS ? this.taken[lag] - this.taken[lag + 1] : 0;
  }
}

/** How the game's body responds to the impulses that the game takes. */
export class Response {
  readonly axes = Array.from({ length: SIX }, () => new Axis());
  /** The looks that the game holds an impulse back for, once that has shown. */
  lag?: number;
  private readonly misfits: number[] = Array(LAGS + 1).fill(0);

  /** Takes in one look. Gives the part of what is `seen` that the particles have caused. */
  observe(taken: number[], seen: number[], seconds: number): number[] {
    const { axes, misfits } = this;
    for (let lag = 0; lag <= LAGS; lag++) misfits[lag] *= KEPT.misfit;
    for (const [k, axis] of axes.entries()) axis.observe(taken[k], seen[k], misfits);
    const best = misfits.indexOf(Math.min(...misfits));
    if (misfits[best] + FAINT < 0.5 * misfits[LAGS]) this.lag = best;
    return axes.map((axis) => axis.explain(this.lag, seconds));
  }
}
