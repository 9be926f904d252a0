import { FLIGHT, POND_RADIUS } from './pond.ts';

export const HATCH = /* wgsl */ `
  me.position.y = ${FLIGHT} + 0.5 * (random() - random());
  me.temper = random();
`;

/** The wild ride a breeze. Those that the wisp has called circle it, each at its own pace, until they tire. */
export const STEER = /* wgsl */ `
  let toWisp = params.wisp - me.position;
  let gap = length(toWisp.xz) + 1e-3;
  me.daze -= time.delta;
  me.shine = min(1, me.shine + time.delta);
  if (me.daze <= 0 && gap < params.call) { me.following = 1; }
  if (me.following == 1 && random() < 0.05 * time.delta) {
    me.following = 0;
    me.daze = 2;
  }

  var course: vec2f;
  var agility = 1.5;
  if (me.following == 1) {
    let inward = toWisp.xz / gap;
    let orbit = 0.5 + 1.7 * me.temper;
    let pull = clamp(2.6 * (gap - orbit), -3, 10 - 3 * me.temper);
    course = inward * pull + vec2f(inward.y, -inward.x) * 4.5 * min(1, orbit / gap);
    agility = 6 - 3 * me.temper;
  } else {
    let place = me.position.xz;
    course = 0.7 * sin(0.45 * place.yx + 0.21 * time.elapsed) + 0.4 * cos(1.1 * place.yx - 0.33 * time.elapsed);
    course -= place * 0.1 * max(0, length(place) - ${POND_RADIUS - 2});
  }
  let rise = ${FLIGHT} + 0.5 * sin(40 * me.temper + time.elapsed) - me.position.y;
  me.velocity = mix(vec3f(course.x, rise, course.y), me.velocity, exp(-agility * time.delta));
`;

/** Following catches on, so brushing a cloud draws a stream out of it. */
export const JOIN = /* wgsl */ `
  if (me.following == 1 || me.daze > 0) { return; }
  var followers = 0.0;
  var seen = 1.0;
  for (other in neighbors) {
    followers += other.following;
    seen += 1;
  }
  me.following = f32(random() < 12 * time.delta * followers / seen);
`;

/** The grid is the beam, so being in one is being in the other. */
export const DAZZLE = /* wgsl */ `
  if (me.following == 1 && insideGrid(me.position) && random() < 4 * time.delta) {
    me.following = 0;
    me.daze = 4;
    me.velocity += randomDirection() * vec3f(7, 2, 7);
  }
`;

/** A firefly counts as soon as it is caught, and is then drawn in to its catcher. */
export const CATCH = /* wgsl */ `
  if (me.fate.w > 0) {
    me.fate.w -= time.delta;
    me.velocity = (me.fate.xyz - me.position) / max(0.12, time.delta);
    if (me.fate.w <= 0) { kill(); }
    return;
  }
  if (me.following == 0) { return; }
  for (catcher in neighbors) {
    if (catcher.distance < catcher.reach && random() < catcher.rate * time.delta) {
      me.fate = vec4f(catcher.position, 0.3);
      emitCaught(catcher.entity);
      break;
    }
  }
`;
