import type { World } from 'bitecs';
import { addStage, type Stage } from '../api.ts';
import { type FirstValues, type ReadyMadeOptions, readSettings, UNLIMITED } from './settings.ts';

/** Each can be given as an option, and set later through `params`. */
export interface MotionStageParams {
  /** An acceleration. Default: none. */
  gravity: number[];
  /** The speed falls by a factor of e this many times a second. Default: 0. */
  drag: number;
  /** Default: no limit. */
  maxSpeed: number;
  /** The size of a box along the world's axes, which particles stay in. Default: no box. */
  box: number[];
  /** The middle of the box. Default: the origin. */
  center: number[];
  /** The share of its speed into a face that a particle bounces back with. Default: 1. */
  bounce: number;
}

/** The particles need a `velocity`, of the same type as `position`. */
export interface MotionStageOptions extends ReadyMadeOptions, FirstValues<MotionStageParams> {
  /** What the faces of the box do. Default: `'bounce'`. */
  edges?: 'bounce' | 'wrap';
}

const REBOUND = /* wgsl */ `
// For what has come some way past a face that gravity pulls it into or away from: how far inside it ends, and with what
// speed inward. A plain mirror image would lift it for free, or lose what the step has cost.
fn rebound(beyond: f32, speed: f32, pull: f32, room: f32) -> vec2f {
  // A velocity is that of the middle of its step. A long frame is no measure of the steps around it.
  let lag = pull * min(time.delta, time.lastDelta) / 2.0;
  let depth = min(beyond, speed * time.delta);
  let atEnd = speed + lag;
  let atFace = sqrt(max(atEnd * atEnd - 2.0 * pull * depth, 0.0));
  let since = min(2.0 * depth / max(atEnd + atFace, 1e-18), time.delta);
  let leaving = params.bounce * atFace;
  let height = (leaving - pull * since / 2.0) * since;
  // It would land again within the step, as does all that lies on the face.
  if (height < 0.0) { return vec2f(0.0, max(leaving - lag, 0.0)); }
  let inward = sign(leaving - pull * since) * sqrt(max(leaving * leaving - 2.0 * pull * min(height, room), 0.0));
  return vec2f(min(height + params.bounce * (beyond - depth), room), inward + lag);
}`;

const EDGES = {
  bounce: /* wgsl */ `
    let beyond = local - clamp(local, -half, half);
    let mirrored = clamp(local - beyond * (1.0 + params.bounce), -half, half);
    let arriving = me.velocity;
    me.position = select(me.position, params.center + mirrored, beyond != Vector());
    me.velocity = select(me.velocity, -me.velocity * params.bounce, beyond * me.velocity > Vector());
    if (all(beyond * params.gravity == Vector())) { return; }
    for (var axis = 0; axis < AXES; axis++) {
      let side = sign(beyond[axis]);
      if (side * arriving[axis] <= 0.0 || params.gravity[axis] == 0.0) { continue; }
      let end = rebound(abs(beyond[axis]), side * arriving[axis], side * params.gravity[axis], params.box[axis]);
      me.position[axis] = params.center[axis] + side * (half[axis] - end.x);
      me.velocity[axis] = -side * end.y;
    }
    me.velocity = limit(me.velocity, params.maxSpeed);`,
  wrap: /* wgsl */ `
    let turns = floor(local / params.box + 0.5);
    me.position -= params.box * turns;
    if (any(turns != Vector())) { teleport(); }`,
};

/** Moves particles by their `velocity`, under gravity and drag, and keeps them in a box if it is given one. */
export function addMotionStage(world: World, options: MotionStageOptions): Stage<MotionStageParams> {
  const { check, particles, axes, vector, vectors, fit, need, params, place } = readSettings(
    'addMotionStage',
    world,
    options,
  );
  need('velocity', vector);
  const edges = check.choice('edges', options.edges ?? 'bounce', ['bounce', 'wrap']);
  if (options.edges && !options.box) throw new Error('addMotionStage: edges needs faces to act at. Give a box.');
  return addStage(world, {
    ...place('motion'),
    particles,
    writes: ['position', 'velocity'],
    params: params<MotionStageParams>(
      {
        gravity: [fit(0, 0, 0), 'finite'],
        drag: [0, 'nonNegative'],
        maxSpeed: [UNLIMITED, 'nonNegative'],
        box: [fit(UNLIMITED, UNLIMITED, UNLIMITED), 'positive'],
        center: [fit(0, 0, 0), 'finite'],
        bounce: [1, 'share'],
      },
      ['edges'],
    ),
    functions: `${vectors}\nconst AXES = ${axes};${edges === 'bounce' ? REBOUND : ''}`,
    wgsl: /* wgsl */ `
      // The exact solution, so that the speed of a long fall does not depend on the frame rate.
      let slowing = params.drag * time.delta;
      let pulled = select((1.0 - exp(-slowing)) / slowing, 1.0 - slowing / 2.0, slowing < 0.01) * time.delta;
      me.velocity = limit(me.velocity * exp(-slowing) + params.gravity * pulled, params.maxSpeed);
      me.position += me.velocity * time.delta;

      let local = me.position - params.center;
      let half = params.box / 2.0;
      ${EDGES[edges]}`,
  }) as Stage<MotionStageParams>;
}
