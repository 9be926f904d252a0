import type { World } from 'bitecs';
import { addStage, colliderInput, type EventTypes, type Particles, type Stage } from '../api.ts';
import { ballVolume, contacts } from './contact.wgsl.ts';
import { type ColliderChoice, type FirstValues, type ReadyMadeOptions, readSettings, spareName } from './settings.ts';

/** Each can be given as an option, and set later through `params`. */
export interface ColliderStageParams {
  /** That of a particle, unless they have an attribute `radius`. Default: 0. */
  radius: number;
  /** The share of its speed into a collider that a particle bounces back with. Default: 0.3. */
  bounce: number;
  /** Coulomb's coefficient. Default: 0.1. */
  friction: number;
  /** Kilograms a cubic metre, which the bodies that they hit feel, unless there is an attribute `mass`. Default: 1000. */
  restDensity?: number;
}

/** The particles need a `velocity`, which takes up the speed of what hits them. */
export interface ColliderStageOptions<Events = EventTypes>
  extends ReadyMadeOptions,
    ColliderChoice,
    FirstValues<ColliderStageParams> {
  /**
   * Runs after the bounce, for each particle that touched a collider in this step. It has `hit.point`, `.normal`,
   * `.speed` and `.entity`, and can `kill()`, `stick()`, give birth and send events.
   */
  wgsl?: string;
  /** The attributes that `wgsl` changes, beside `position` and `velocity`. */
  writes?: readonly string[];
  /** As for `addStage`. */
  events?: Events;
  /** As for `addStage`. */
  spawns?: Record<string, Particles>;
}

const HITS = /* wgsl */ `
struct Hit { point: Vector, normal: Vector, speed: f32, entity: u32 }
var<private> hit: Hit;
var<private> hitSurface: Surface;`;

const NOTE_HIT = /* wgsl */ `if (!hitSurface.isFound) {
    hitSurface = surface;
    hit = Hit(narrow(surface.point), normal, speed, surface.entity);
  }`;

const usualSpeed = (lastFlight: string): string => /* wgsl */ `
// In a long frame, what lies on the floor gains the speed of a long fall. It bounces with that of the step before.
fn usualSpeed(surface: Surface, normal: Vector, speed: f32) -> f32 {
  let share = me.${lastFlight}.w / time.delta;
  if (!(share > 0.0 && share < 0.7)) { return speed; }
  let before = dot(narrow(surface.velocity - me.${lastFlight}.xyz), normal);
  return clamp(mix(before, speed, share), 0.0, speed);
}`;

const sticking = (radius: string, stuckTo: string): string => /* wgsl */ `
fn keepPace(anchor: Surface) {
  me.velocity += narrow(pushOff(anchor, widen(narrow(anchor.velocity) - me.velocity), ownMass()));
}

fn stick() {
  me.position = hit.point + hit.normal * ${radius};
  me.${stuckTo} = anchorTo(hitSurface, widen(me.position));
  keepPace(followAnchor(me.${stuckTo}));
}

// Whether I am stuck to a collider that is still there.
fn ride() -> bool {
  let anchor = followAnchor(me.${stuckTo});
  if (!anchor.isFound) {
    me.${stuckTo} = vec4u();
    return false;
  }
  me.position = narrow(anchor.point);
  keepPace(anchor);
  return true;
}`;

/**
 * Keeps particles out of the world's colliders, however fast either is. Add it right after whatever moves them.
 * Collisions and fluids do this themselves.
 */
export function addColliderStage<const Events extends EventTypes = EventTypes>(
  world: World,
  options: ColliderStageOptions<Events>,
): Stage<ColliderStageParams, Events> {
  const settings = readSettings('addColliderStage', world, options);
  const { particles, axes, vector, vectors, has, need, params, place, weighing } = settings;
  need('velocity', vector);
  if (has('radius')) need('radius', 'f32');
  const { wgsl = '', writes = [], events, spawns } = options;
  if (typeof wgsl !== 'string') throw new Error(`addColliderStage: wgsl is ${typeof wgsl}. Give a string of WGSL.`);
  if (!Array.isArray(writes)) throw new Error(`addColliderStage: writes is ${typeof writes}. Give an array of names.`);
  const radius = `${has('radius') ? 'me' : 'params'}.radius`;
  const ownMass = weighing(ballVolume(axes, radius));
  const [lastFlight, stuckTo] = ['lastFlight', 'stuckTo'].map((name) => spareName(particles, name));
  const sticks = /\bstick\b/.test(wgsl);
  const hasHit = /* wgsl */ `
fn hasHit() -> bool {
  ${sticks ? 'if (ride()) { return false; }' : ''}
  meetAll(me.position - me.velocity * time.delta, time.delta, ${radius}, params.bounce, params.friction);
  me.${lastFlight} = vec4f(widen(me.velocity), time.delta);
  return hitSurface.isFound;
}`;
  const contact = contacts({
    core: '1.0',
    alwaysSweeps: true,
    bouncing: 'usualSpeed(surface, normal, speed)',
    onTouch: NOTE_HIT,
  });
  return addStage(world, {
    ...place('colliders'),
    particles,
    writes: [...new Set(['position', 'velocity', ...writes])],
    params: params<ColliderStageParams>(
      {
        radius: [0, 'nonNegative'],
        bounce: [0.3, 'share'],
        friction: [0.1, 'nonNegative'],
        restDensity: [1000, 'positive'],
      },
      ['colliders', 'wgsl', 'writes', 'events', 'spawns'],
    ),
    colliders: colliderInput(options.colliders),
    events,
    spawns,
    state: { [lastFlight]: 'vec4f', ...(sticks && { [stuckTo]: 'vec4u' }) },
    functions:
      vectors + ownMass + HITS + usualSpeed(lastFlight) + contact + (sticks ? sticking(radius, stuckTo) : '') + hasHit,
    // On one line, so that errors count the user's lines as the user does.
    wgsl: `if (!hasHit()) { return; } ${wgsl}`,
  }) as unknown as Stage<ColliderStageParams, Events>;
}
