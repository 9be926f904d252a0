import type { World } from 'bitecs';
import { addStage, addStageGroup, colliderInput, type Particles, type StageGroup } from '../api.ts';
import { ballVolume, SOLVER_MEETS_COLLIDERS } from './contact.wgsl.ts';
import { IS_PUSHER, planMeeting } from './meeting.ts';
import { type FirstValues, readSettings } from './settings.ts';
import { addCarryStage, addSolver, SOLVER_OPTIONS, type SolverOptions, STEP, WAY_DOWN } from './solver.ts';

/** Each can be given as an option, and set later through `params`. */
export interface CollisionStageParams {
  /** That of every sphere, unless they have an attribute `radius`. Default: 0.05. */
  radius: number;
  /** Default: 9.81 down the y axis. */
  gravity: number[];
  /** Coulomb's coefficient, between spheres and against colliders. Default: 0.4. */
  friction: number;
  /** The most speed that an overlap parts two spheres with. Default: 60 times `radius` a second. */
  partingSpeed: number;
  /** Kilograms a cubic metre, for spheres without an attribute `mass`. Default: 1000. */
  restDensity?: number;
}

/** The particles need a `velocity`. The grid's cells are best twice `radius`. `Sets` can be a list too. */
export interface CollisionStageOptions<Sets = Particles>
  extends SolverOptions<Sets>,
    FirstValues<CollisionStageParams> {
  /** Jacobi iterations in each substep. Default: 2. */
  iterations?: number;
  /** A mirrored particle that is faster than this has jumped, and pushes nobody on its way. Default: 600 times `radius` a second. */
  jumpSpeed?: number;
}

const FALL = /* wgsl */ `
fn fall() {
  // Friction only brakes what slips, so a pile would creep. A sphere that is no faster than that creep, over the
  // ground below it, takes back that move but keeps its velocity, against which friction goes on bearing the load.
  let pull = params.gravity * time.delta;
  let creep = me.velocity - narrow(movingGround(widen(me.position), wayDown(params.radius)).velocity);
  if (length(creep) < 10.0 * params.friction * length(pull)) { me.position -= creep * time.delta; }
  me.velocity += pull;
  me.position += me.velocity * time.delta;
}`;

/** All contacts push at once, and would overshoot. One factor for both of a pair keeps their momentum. */
const CAUTION = '3.0';

const sumContacts = (radius: (whose: string) => string, mass: (whose: string) => string): string => /* wgsl */ `
  for (other in neighbors) {
    let touching = ${radius('me')} + ${radius('other')};
    let moved = (me.velocity - other.velocity) * time.delta;
    var normal = -other.offset / max(other.distance, 1e-18);
    var overlap = touching - other.distance;
    var parted = dot(moved, normal);
    // A fast pair may be listed only once their centres have passed. They part to the sides that they came from.
    if (parted >= other.distance && length(other.offset + moved) > 0.02 * touching) {
      normal = direction(-other.offset - moved);
      overlap = touching + dot(other.offset, normal);
      parted = dot(moved, normal);
    }
    let push = clamp(${CAUTION} * (params.partingSpeed * time.delta - parted), 0.0, overlap);
    let slip = limit((moved - normal * parted) / 2.0, params.friction * push);
    let share = other.standsFor / (1.0 + max(${mass('me')}, 1e-18) / max(${mass('other')}, 1e-18));
    sums.shift += (normal * push - slip) * share;
    sums.shares += share;
    // The push of one at the very same point has no direction.
    if (other.distance == 0.0 && parted == 0.0) { sums.aimless += push * share; }
  }`;

// Each correction changes the velocity too, so no attribute has to keep the position before the substep.
const SEPARATE = /* wgsl */ `
  var shift = sums.shift;
  if (sums.aimless > 0.0) { shift += direction(narrow(randomDirection())) * sums.aimless; }
  // Only a sphere with more than a dozen equal contacts needs more.
  shift /= max(${CAUTION}, sums.shares / 2.0);
  me.position += shift;
  me.velocity += shift / time.delta;`;

/**
 * Makes particles solid spheres that fall and pile up, by position-based dynamics. The attributes `radius` and
 * `mass` are used if they are there; without `mass`, it goes by size. In a list of sets all meet all, and those whose
 * position the game owns push without being pushed.
 */
export function addCollisionStage(
  world: World,
  options: CollisionStageOptions<Particles | readonly Particles[]>,
): StageGroup<CollisionStageParams> {
  const sets = [options?.particles].flat();
  const settings = readSettings('addCollisionStage', world, { ...options, particles: sets[0] });
  const { axes, vector, vectors, fit, need, place } = settings;
  const meeting = sets.length > 1 ? planMeeting('addCollisionStage', world, sets) : undefined;
  const has = (name: string): boolean => Object.hasOwn((meeting ?? sets[0]).attributes, name);
  if (!meeting) {
    need('velocity', vector);
    for (const name of ['radius', 'mass']) if (has(name)) need(name, 'f32');
  }
  const usualRadius = settings.check.number('radius', options.radius ?? 0.05, 'positive');
  const repeat = settings.check.number('iterations', options.iterations ?? 2, 'count');
  const params = settings.params<CollisionStageParams>(
    {
      radius: [0.05, 'positive'],
      gravity: [fit(0, -9.81, 0), 'finite'],
      friction: [0.4, 'nonNegative'],
      partingSpeed: [60 * usualRadius, 'positive'],
      restDensity: [1000, 'positive'],
    },
    [...SOLVER_OPTIONS, 'iterations', 'jumpSpeed'],
  );
  const jumpSpeed = settings.check.number('jumpSpeed', options.jumpSpeed ?? 600 * usualRadius, 'positive');
  const isPusher = meeting?.hasPushers ? IS_PUSHER : undefined;
  const radius = (whose: string): string => `${has('radius') ? whose : 'params'}.radius`;
  const mass = (whose: string): string => (has('mass') ? `${whose}.mass` : Array(axes).fill(radius(whose)).join(' * '));
  const meet = (seconds: string): string => `meetColliders(start, ${seconds}, ${radius('me')}, params.friction);`;
  const ownMass = settings.weighing(ballVolume(axes, radius('me')), has('mass'));
  const glide = `if (time.iteration == ${repeat - 1}u) { me.position += me.velocity * time.delta; }`;
  const colliders = colliderInput(options.colliders);
  const lists = {
    attributes: meeting?.attributes,
    radius: ({ radius }: CollisionStageParams) => (has('radius') ? 0 : 2 * radius),
    size: has('radius') ? 'radius' : undefined,
    sums: { shift: vector, shares: 'f32', aimless: 'f32' } as const,
    carries: has('mass') ? ['velocity', 'mass'] : ['velocity'],
    // A contact that is missed for part of a step overlaps by less than a fast one does in a substep.
    skin: 0.05,
    drift: 0.15,
    // Spheres of the default size that meet at 10 m/s each would pass through one another in three substeps.
    every: 2,
    room: has('radius') ? 63 : 23,
  };

  const solver = { ...options, particles: meeting ? sets : sets[0] };
  return addSolver(world, solver, { ...place('collisions'), params }, lists, (group, particles) => {
    meeting?.addSending(group, vectors, options.fixedStep ?? STEP, jumpSpeed);
    addCarryStage(
      world,
      { particles, grid: options.grid, group, colliders, functions: vectors },
      'params.radius',
      isPusher,
    );
    addStage(world, {
      particles,
      name: `${group.name}: separate`,
      group: addStageGroup(world, { name: `${group.name}: iterations`, group, repeat }),
      grid: options.grid,
      colliders,
      writes: ['position', 'velocity'],
      functions: vectors + ownMass + SOLVER_MEETS_COLLIDERS + WAY_DOWN + FALL,
      wgsl: /* wgsl */ `
  ${sumContacts(radius, mass)}
  ${isPusher ? `if (${isPusher}) { ${glide} return; }` : ''}
  var start = me.position;
  ${SEPARATE}
  // The colliders make their move in the first iteration.
  let room = ${meet('select(0.0, time.delta, time.iteration == 0u)')}
  // A substep ends with the move that the next corrects, which saves a pass over all particles.
  if (time.iteration == ${repeat - 1}u) {
    start = me.position;
    fall();
    if (distance(me.position, start) >= room) { ${meet('0.0')} }
  }`,
    });
    meeting?.addReturning(group);
  });
}
