import type { Clock, Sighting } from '@tessera-ecs/core/internal';
import { quat, spinBetween, vec3 } from '@tessera-ecs/core/internal';
import type { Body } from '../body.ts';
import { type Ledger, ledgerOf, SIX, zeros } from './ledger.ts';
import { mobilityOf } from './mobility.ts';
import { LAGS, Response, within } from './response.ts';
import { Takes } from './takes.ts';
import { RESET, ROW } from './twin.wgsl.ts';

/** Seconds. A force that is older than this has ended, since its stages have stopped. */
const LONGEST_WAIT = 0.3;
/** Radians a second. A twin is drawn to its body no faster than this, nor than a late body can follow. */
const [STRONGEST_PULL, PULL_PER_LAG] = [3, 0.3];
/** A metre. Where a joint or the floor turns out to hold the body, its twin loses the speed that it has gained. */
const HELD_DRAG = 200;
/** The most acceleration that a change in the pay ahead gives. Paid back faster, a body would leap off the floor. */
const MOST_ADVANCE = 10;
/** The box around a body allows for a twin that strays by so much of its extent, and by so many seconds of its speed. */
const [USUAL_STRAY, UNSEEN_SECONDS] = [0.1, 0.1];

/** With the last three turned. An axle is one of a body's own axes, and the floor lies along the world's. */
const turned = (six: number[], rotation: number[]): number[] => [
  ...six.slice(0, 3),
  ...vec3.rotate(six.slice(3), rotation),
];

/** What the stages of one input have given a body, and what its twin has to know of the game's side. */
export class Account {
  readonly body: Body;
  readonly index: number;
  /** How far its twin was from the body at the last report, and how fast it was straying. */
  stray = 0;
  straySpeed = 0;
  /** The force over some tenths of a second. */
  readonly usualForce = zeros();
  private readonly ledger: Ledger;
  private readonly takes = new Takes();
  private response = new Response();
  private hadMass = false;
  /** All that has arrived here, and all of that and of the pay ahead that the game has taken. */
  private readonly arrived = zeros();
  private readonly paid = zeros();
  /** The force of late, and the time up to which it goes. */
  private force = zeros();
  private until = 0;
  /** The seconds that a report takes to arrive, and those that the physics goes through between two looks. */
  private wait = 0;
  private stepped = 0;
  /** As of the last look. */
  private speeds = zeros();
  private taken = zeros();
  private takenElsewhere = zeros();
  /** By how much its pose outruns its velocity. An engine with substeps leaves a resting body a speed. */
  private slip = [0, 0, 0];
  private reset: number = RESET.all;
  private quietLooks = 0;

  constructor(body: Body, index: number) {
    this.body = body;
    this.index = index;
    this.ledger = ledgerOf(body.collider);
    this.ledger.accounts.add(this);
  }

  /** Whether it has to be looked at though its body is still. */
  get isBusy(): boolean {
    return this.quietLooks <= LAGS;
  }

  get leeway(): number {
    const { collider, extent, sighting } = this.body;
    const speed = this.straySpeed + vec3.length((sighting as Sighting).velocity);
    return collider.mass > 0 ? USUAL_STRAY * extent + this.stray + speed * UNSEEN_SECONDS : 0;
  }

  private get lateness(): number {
    return this.wait + ((this.response.lag ?? 0) + 1) * this.stepped;
  }

  /** The speeds by which stages take the body back from the frame's end. */
  private get pace(): number[] {
    return this.speeds.map((speed, k) => speed + (this.slip[k] ?? 0));
  }

  close(): void {
    this.ledger.accounts.delete(this);
  }

  /** Takes in a report on some `seconds`, which ended at `until`. Returns whether the body needs a look. */
  credit(report: Float32Array, at: number, seconds: number, until: number, now: number): boolean {
    const [{ mass }, { extent }] = [this.body.collider, this.body];
    this.wait += (now - until - this.wait) / 4;
    const smoothing = 1 - Math.exp((-2 * seconds) / this.lateness);
    [this.stray, this.straySpeed] = [report[at + SIX], report[at + SIX + 1]];
    // A force has to end, for the sum of all that is taken to be the sum of what has arrived.
    const approach = (old: number, felt: number, share: number): number =>
      felt === 0 && Math.abs(old) < 1e-4 * mass ? 0 : old + (felt - old) * share;
    const mostChange = (MOST_ADVANCE * mass * seconds) / this.lateness;
    let isQuiet = this.stray + this.straySpeed < 1e-4 * extent;
    for (let k = 0; k < SIX; k++) {
      this.ledger.waiting[k] += report[at + k];
      this.arrived[k] += report[at + k];
      if (seconds === 0) continue;
      const felt = report[at + k] / seconds;
      const [old, most] = [this.force[k], k < 3 ? mostChange : mostChange * extent];
      this.force[k] = mass > 0 ? old + within(approach(old, felt, smoothing) - old, most) : 0;
      this.usualForce[k] = approach(this.usualForce[k], felt, Math.min(4 * seconds, 1));
      isQuiet &&= this.force[k] === 0 && this.usualForce[k] === 0;
    }
    this.until = until;
    if (!isQuiet && mass > 0) this.quietLooks = 0;
    return this.isBusy;
  }

  /**
   * Takes in a look at a body with mass, `since` seconds after the last, which the stages stopped `behind` seconds
   * short of. Writes what its twin does until the next.
   */
  follow(row: Float32Array, since: number, hasTravelled: boolean, behind: number): void {
    const { body, ledger } = this;
    // What it took and did while it had no mass says nothing of how it responds.
    const isKnown = this.hadMass;
    if (!isKnown) this.response = new Response();
    this.hadMass = true;
    const { response } = this;
    const { sighting: now, before } = body as Required<Body>;
    const { rotation } = now;
    const speeds = [...now.velocity, ...now.angularVelocity];
    const paceBefore = this.pace;
    const stepped = this.takes.secondsStepped(since, now.elapsed);
    const mobility = mobilityOf(body);
    const inverse = quat.conjugate(rotation);
    const effectOf = (force: number[]): number[] => turned(force, inverse).map((value, k) => value * mobility[k]);
    const rateOf = (to: number[], from: number[]): number[] => to.map((value, k) => (value - from[k]) / stepped);

    const takenElsewhere = ledger.taken.map((value, k) => value - this.paid[k]);
    const isFollowed = hasTravelled && isKnown;
    if (!isFollowed && since > 0) this.reset ||= RESET.twin;
    let owed = zeros();
    if (isFollowed && stepped > 0) {
      const [taken, seen] = [effectOf(rateOf(ledger.taken, this.taken)), turned(rateOf(speeds, this.speeds), inverse)];
      const caused = response.observe(taken, seen, stepped);
      // The body gets in one lump what the twin got bit by bit. Only what is out of the ordinary is taken back so.
      // What other stages have given the body, this twin has yet to get.
      const due = effectOf(rateOf(takenElsewhere, this.takenElsewhere).map((value, k) => value + this.usualForce[k]));
      owed = caused.map((value, k) => (due[k] - value) * stepped);
      const slip = vec3.subtract(rateOf(now.position, before.position), now.velocity);
      this.slip = vec3.lerp(this.slip, slip, Math.min(4 * stepped, 1));
      this.stepped = stepped;
    }
    [this.speeds, this.taken, this.takenElsewhere] = [speeds, [...ledger.taken], takenElsewhere];

    const free = (six: number[]): number[] => six.map((value, k) => value * response.axes[k].freedom);
    const lump = turned(free(owed), rotation);
    const leap = isFollowed ? this.findLeap(paceBefore, lump, since, behind) : zeros();
    const rate = turned(free(effectOf(this.usualForce).map((value) => -value)), rotation);
    const drag = response.axes.map(({ freedom }, k) => HELD_DRAG * (1 - freedom) ** 2 * (k < 3 ? 1 : body.extent));
    for (const [place, six] of [
      [ROW.mobility, free(mobility)],
      [ROW.lump, lump],
      [ROW.rate, rate],
      [ROW.drag, drag],
      [ROW.leap, leap],
    ] as const) {
      row.set(six.slice(0, 3), place);
      row.set(six.slice(3), place + 4);
    }
    row.set(this.slip, ROW.slip);
    row[ROW.pull] = Math.min(STRONGEST_PULL, PULL_PER_LAG / this.lateness);
    row[ROW.extent] = body.extent;
  }

  /** Ends a look. A reset has to be followed by another look, which takes it back. */
  takeReset(): number {
    const { reset } = this;
    this.quietLooks = reset ? Math.min(this.quietLooks, LAGS) : this.quietLooks + 1;
    this.reset = 0;
    this.hadMass &&= this.body.collider.mass > 0;
    return reset;
  }

  /** For the game's taking of what has arrived. Adds what this pays ahead to a sum. */
  pay(sum: number[], clock: Clock): void {
    this.takes.add(clock);
    for (const [k, ahead] of this.forecast(clock.elapsed).entries()) {
      this.paid[k] = this.arrived[k] + ahead;
      sum[k] += ahead;
    }
  }

  /** How far the body, taken back to where the stages stopped, is from where they left it. */
  private findLeap(paceBefore: number[], lump: number[], since: number, behind: number): number[] {
    const { sighting: now, before } = this.body as Required<Body>;
    const travel = [...vec3.subtract(now.position, before.position), ...spinBetween(before.rotation, now.rotation, 1)];
    return this.pace.map((pace, k) => {
      // More than the timing of its steps can explain is a landing, or the game's doing, which the twin has to follow.
      const most = (Math.abs(this.speeds[k]) + 2 * Math.abs(lump[k])) * since;
      return within(travel[k] - pace * (since + behind) + paceBefore[k] * behind, most);
    });
  }

  /** A force that reaches a body late feeds its swing. So it is paid ahead, as if it went on until it is applied. */
  private forecast(now: number): number[] {
    const { collider, sighting } = this.body;
    if (collider.mass === 0 || !sighting || now - this.until > LONGEST_WAIT) return zeros();
    const seconds = now - this.until + (this.response.lag ?? 0) * this.stepped;
    const own = turned(this.force, quat.conjugate(sighting.rotation));
    return turned(
      own.map((value, k) => value * this.response.axes[k].usualFreedom * seconds),
      sighting.rotation,
    );
  }
}
