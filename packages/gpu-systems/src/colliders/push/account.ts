import type { Sighting } from '@tessera-ecs/core/internal';
import { quatn, vec3n } from 'wgpu-matrix';
import type { Body } from '../body.ts';
import { type Ledger, ledgerOf, SIX, zeros } from './ledger.ts';
import { LAGS, Response } from './response.ts';
import { RESET, ROW } from './twin.wgsl.ts';

/** Seconds. A force that is older than this has ended, since its stages have stopped. */
const LONGEST_WAIT = 0.3;
/** Radians a second. A twin is drawn to its body no faster than this, nor than a late body can follow. */
const [STRONGEST_PULL, PULL_PER_LAG] = [3, 0.3];
/** The box around a body allows for a twin that strays by so much of its extent, and by so many seconds of its speed. */
const [USUAL_STRAY, UNSEEN_SECONDS] = [0.1, 0.1];

/** One over the mass, and over each moment of inertia. */
function mobilityOf({ collider: { mass, inertia, isPlane, geometry }, shape }: Body): number[] {
  const [x, y, z, radius] = shape.map(Math.abs);
  const squares = geometry
    ? geometry.low.map((low, axis) => (low * low + low * geometry.high[axis] + geometry.high[axis] ** 2) / 3)
    : radius > 0
      ? capsuleSquares(radius, y)
      : [x, y, z].map((half) => (half * half) / 3);
  const moments = inertia ?? squares.map((_, axis) => mass * (squares[(axis + 1) % 3] + squares[(axis + 2) % 3]));
  const turns = !isPlane || inertia !== undefined;
  return [1 / mass, 1 / mass, 1 / mass, ...moments.map((moment) => (turns && moment > 0 ? 1 / moment : 0))];
}

/** The mean of each coordinate's square, over a cylinder and the ball that its ends make. */
function capsuleSquares(radius: number, half: number): number[] {
  const ends = (2 * radius) / (2 * radius + 3 * half);
  const across = radius ** 2 * (ends / 5 + (1 - ends) / 4);
  const along = ends * (radius ** 2 / 5 + 0.75 * half * radius + half ** 2) + ((1 - ends) * half ** 2) / 3;
  return [across, along, across];
}

/** With the last three turned. An axle is one of a body's own axes, and the floor lies along the world's. */
const turned = (six: number[], rotation: number[]): number[] => [
  ...six.slice(0, 3),
  ...vec3n.transformQuat(six.slice(3), rotation),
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
  private readonly response = new Response();
  /** The force of late, and the time up to which it goes. */
  private force = zeros();
  private until = 0;
  /** The seconds that a report takes to arrive, and those between two looks. */
  private wait = 0;
  private since = 0;
  /** As of the last look. */
  private speeds = zeros();
  private taken: number[];
  /** By how much its pose outruns its velocity. An engine with substeps leaves a resting body a speed. */
  private slip = [0, 0, 0];
  private reset: number = RESET.all;
  private quietLooks = 0;

  constructor(body: Body, index: number) {
    this.body = body;
    this.index = index;
    this.ledger = ledgerOf(body.collider);
    this.taken = [...this.ledger.taken];
    this.ledger.accounts.add(this);
  }

  /** Whether it has to be looked at though its body is still. */
  get isBusy(): boolean {
    return this.quietLooks <= LAGS;
  }

  get leeway(): number {
    const { collider, extent, sighting } = this.body;
    const speed = this.straySpeed + vec3n.length((sighting as Sighting).velocity);
    return collider.mass > 0 ? USUAL_STRAY * extent + this.stray + speed * UNSEEN_SECONDS : 0;
  }

  private get lateness(): number {
    return this.wait + ((this.response.lag ?? 0) + 1) * this.since;
  }

  close(): void {
    this.ledger.accounts.delete(this);
  }

  /** Takes in a report on some `seconds`, which ended at `until`. Returns whether the body needs a look. */
  credit(report: Float32Array, at: number, seconds: number, until: number, now: number): boolean {
    this.wait += (now - until - this.wait) / 4;
    const smoothing = Math.min((2 * seconds) / this.lateness, 1);
    [this.stray, this.straySpeed] = [report[at + SIX], report[at + SIX + 1]];
    // A force has to end, for the sum of all that is taken to be the sum of what has arrived.
    const approach = (old: number, felt: number, share: number): number =>
      felt === 0 && Math.abs(old) < 1e-4 * this.body.collider.mass ? 0 : old + (felt - old) * share;
    let isQuiet = this.stray + this.straySpeed < 1e-4 * this.body.extent;
    for (let k = 0; k < SIX; k++) {
      this.ledger.waiting[k] += report[at + k];
      if (seconds === 0) continue;
      const felt = report[at + k] / seconds;
      this.force[k] = approach(this.force[k], felt, smoothing);
      this.usualForce[k] = approach(this.usualForce[k], felt, Math.min(4 * seconds, 1));
      isQuiet &&= this.force[k] === 0 && this.usualForce[k] === 0;
    }
    this.until = until;
    if (!isQuiet && this.body.collider.mass > 0) this.quietLooks = 0;
    return this.isBusy;
  }

  /** Takes in a look at a body with mass, `since` seconds after the last. Writes what its twin does until the next. */
  follow(row: Float32Array, since: number, hasTravelled: boolean): void {
    const { body, ledger, response } = this;
    const { position, rotation, velocity, angularVelocity } = body.sighting as Sighting;
    const speeds = [...velocity, ...angularVelocity];
    const mobility = mobilityOf(body);
    const inverse = quatn.conjugate(rotation);
    const effectOf = (force: number[]): number[] => turned(force, inverse).map((value, k) => value * mobility[k]);
    const rateOf = (now: number[], before: number[]): number[] => now.map((value, k) => (value - before[k]) / since);

    let caused = zeros();
    if (hasTravelled) {
      const [taken, seen] = [effectOf(rateOf(ledger.taken, this.taken)), turned(rateOf(speeds, this.speeds), inverse)];
      caused = response.observe(taken, seen, since);
      const pace = rateOf(position, (body.before as Sighting).position);
      vec3n.lerp(this.slip, vec3n.subtract(pace, velocity), Math.min(4 * since, 1), this.slip);
      this.since = since;
    } else if (since > 0) {
      this.reset ||= RESET.twin;
    }
    [this.speeds, this.taken] = [speeds, [...ledger.taken]];

    // The body gets in one lump what the twin got bit by bit. Only what is out of the ordinary is taken back so.
    const free = (six: number[]): number[] => six.map((value, k) => value * response.axes[k].freedom);
    const usual = effectOf(
      zeros().map((_, k) => [...ledger.accounts].reduce((sum, each) => sum + each.usualForce[k], 0)),
    );
    const lump = turned(free(caused.map((value, k) => (hasTravelled ? (usual[k] - value) * since : 0))), rotation);
    const rate = turned(free(effectOf(this.usualForce).map((value) => -value)), rotation);
    for (const [place, six] of [
      [ROW.mobility, free(mobility)],
      [ROW.lump, lump],
      [ROW.rate, rate],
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
    return reset;
  }

  /** A force that reaches a body late feeds its swing. So it is paid ahead, as if it went on until it is applied. */
  forecast(sum: number[], now: number): void {
    const { collider, sighting } = this.body;
    if (collider.mass === 0 || !sighting || now - this.until > LONGEST_WAIT) return;
    const seconds = now - this.until + (this.response.lag ?? 0) * this.since;
    const own = turned(this.force, quatn.conjugate(sighting.rotation));
    const ahead = turned(
      own.map((value, k) => value * this.response.axes[k].usualFreedom * seconds),
      sighting.rotation,
    );
    for (let k = 0; k < SIX; k++) sum[k] += ahead[k];
  }
}
