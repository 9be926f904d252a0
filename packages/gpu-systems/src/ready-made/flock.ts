import type { EntityId, World } from 'bitecs';
import { addStage, type Particles, type Stage } from '../api.ts';
import { type FirstValues, type ReadyMadeOptions, readSettings, UNLIMITED } from './settings.ts';

/** The strengths are rates: at 1, an urge takes about a second to turn a particle. */
export interface FlockStageParams {
  /** How far a particle sees its mates. Default: 1. */
  radius: number;
  /** Mates closer than this are avoided, even behind. Default: half of `radius`. */
  spacing: number;
  /** The speed that particles return to. Default: three times `radius` a second. */
  speed: number;
  /** The whole angle that a particle sees, in radians. Default: 1.5π. */
  fieldOfView: number;
  /** Default: 8. */
  separation: number;
  /** Default: 4. */
  alignment: number;
  /** Default: 2. */
  cohesion: number;
  /** The pull of the closest of `seek`. Default: 1. */
  seeking: number;
  /** Default: no limit. */
  seekRadius: number;
  /** The push of each of `flee`, which falls to nothing at `fleeRadius`. Default: 12. */
  fleeing: number;
  /** Default: four times `radius`. */
  fleeRadius: number;
}

/** The particles need a `velocity`; those of `seek` and `flee` need only a `position`. */
export interface FlockStageOptions extends ReadyMadeOptions, FirstValues<FlockStageParams> {
  /** `radius` is a good size for its cells. */
  grid: EntityId;
  /** Things to fly toward. Every particle looks at all of them, so keep to a few hundred. */
  seek?: Particles;
  /** Things to fly from, in the same way. */
  flee?: Particles;
}

/** Over twice what a flock at its spacing has to look at. A denser one steers by a sample. */
const MOST_MATES = 256;

const MATES = /* wgsl */ `
  let heading = direction(me.velocity);
  let edgeOfView = cos(min(params.fieldOfView / 2.0, 3.1415927)) - 1e-6;
  var away = Vector();
  var middle = Vector();
  var flow = Vector();
  var seen = 0.0;
  var isOnAnother = false;
  for (other in neighbors) {
    let squared = dot(other.offset, other.offset);
    let perDistance = inverseSqrt(max(squared, 1e-30));
    away -= other.offset * (max(perDistance - 1.0 / params.spacing, 0.0) * other.standsFor);
    isOnAnother |= squared == 0.0;
    // Quicker than a branch, which some of the threads would take anyway.
    let share = select(0.0, other.standsFor, dot(other.offset, heading) * perDistance >= edgeOfView);
    middle += other.offset * share;
    flow += other.velocity * share;
    seen += share;
  }
  if (isOnAnother) { away += narrow(randomDirection()); }
  var urge = away * params.separation;
  if (seen > 0.0) {
    urge += (flow / seen - me.velocity) * (params.alignment / params.speed);
    urge += middle / seen * (params.cohesion / params.radius);
  }`;

const SEEK = /* wgsl */ `
  var closest = params.seekRadius;
  var toGoal = Vector();
  for (var k = 0; k < goalCount(); k++) {
    let offset = goalByIndex(k).position - me.position;
    if (length(offset) < closest) {
      closest = length(offset);
      toGoal = offset;
    }
  }
  urge += direction(toGoal) * params.seeking;`;

const FLEE = /* wgsl */ `
  for (var k = 0; k < threatCount(); k++) {
    let offset = me.position - threatByIndex(k).position;
    urge += direction(offset) * params.fleeing * max(1.0 - length(offset) / params.fleeRadius, 0.0);
  }`;

const STEER = /* wgsl */ `
  // A long frame steers no more than a short one can bear.
  let delta = min(time.delta, 0.1);
  var steered = me.velocity + limit(urge * delta, 1.0) * params.speed;
  if (all(steered == Vector())) { steered = narrow(randomDirection()) * 1e-6; }
  me.velocity = direction(steered) * mix(params.speed, length(steered), exp(-10.0 * delta));`;

/** Steers `velocity` by separation, alignment and cohesion. Follow it with `addMotionStage`, which moves them. */
export function addFlockStage(world: World, options: FlockStageOptions): Stage<FlockStageParams> {
  const { check, particles, vector, vectors, need, params, place } = readSettings('addFlockStage', world, options);
  const { grid, seek, flee } = options;
  const radius = check.number('radius', options.radius ?? 1, 'positive');
  need('velocity', vector);
  if (seek) readSettings('addFlockStage: seek', world, { particles: seek }).need('position', vector);
  if (flee) readSettings('addFlockStage: flee', world, { particles: flee }).need('position', vector);
  return addStage(world, {
    ...place('flock'),
    particles,
    grid,
    neighbors: { radius: 'params.radius', most: MOST_MATES },
    reads: { ...(seek && { goal: seek }), ...(flee && { threat: flee }) },
    writes: ['velocity'],
    params: params<FlockStageParams>(
      {
        radius: [1, 'positive'],
        spacing: [radius / 2, 'positive'],
        speed: [radius * 3, 'positive'],
        fieldOfView: [1.5 * Math.PI, 'nonNegative'],
        separation: [8, 'nonNegative'],
        alignment: [4, 'nonNegative'],
        cohesion: [2, 'nonNegative'],
        seeking: [1, 'nonNegative'],
        seekRadius: [UNLIMITED, 'nonNegative'],
        fleeing: [12, 'nonNegative'],
        fleeRadius: [radius * 4, 'positive'],
      },
      ['grid', 'seek', 'flee'],
    ),
    functions: vectors,
    wgsl: [MATES, seek ? SEEK : '', flee ? FLEE : '', STEER].join('\n'),
  }) as Stage<FlockStageParams>;
}
