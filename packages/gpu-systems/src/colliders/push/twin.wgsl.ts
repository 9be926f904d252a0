// A body that heard of its particles only frames later would overshoot for ever. So they meet its twin, which takes
// each impulse at once. The twin is kept as its difference from the game's body, which shrinks as the game catches up.

import { FROM_FIXED } from '../../device/fixed-point.wgsl.ts';
import { defineKernel, eachThread } from '../../device/kernel.ts';
import { defineStruct } from '../../device/layout.ts';
import { BODY_TEXELS, BODY_WORDS } from '../body.ts';
import { PLACES } from '../body.wgsl.ts';
import { ROW_BITS } from '../texels.ts';
import { SIX } from './ledger.ts';
import { declareAccount, LOAD_UNIT, STRIPES } from './push.wgsl.ts';

/** The words of a `Row`, which begins with a body's own. */
export const ROW = {
  mobility: 32,
  lump: 40,
  rate: 48,
  drag: 56,
  leap: 64,
  slip: 72,
  pull: 76,
  extent: 77,
  reset: 78,
  hasMass: 79,
};
export const ROW_WORDS = BODY_WORDS + 48;

export const RESET = { twin: 1, all: 2 } as const;

/** An impulse, then how far the twin has strayed and how fast. */
export const REPORT_WORDS = SIX + 2;

export const TWIN_UNIFORMS = /* @__PURE__ */ defineStruct({
  count: 'u32',
  isNewLook: 'u32',
  seconds: 'f32',
  pushedFor: 'f32',
  remaining: 'f32',
});

const CODE =
  /* @__PURE__ */ (() => /* wgsl */ `${declareAccount(`array<array<vec4u, 3>, ${STRIPES}>`, 'u32')}${PLACES}${FROM_FIXED}

struct Six { along: vec4f, about: vec4f }

struct Row {
  shape: vec4u, rotation: vec4f, center: vec4f, velocity: vec4f, spin: vec4u, own: vec4u, turned: vec4f, was: vec4f,
  mobility: Six, lump: Six, rate: Six, drag: Six, leap: Six,
  slip: vec4f, pull: f32, extent: f32, reset: f32, hasMass: f32,
}

struct Report { impulse: array<f32, ${SIX}>, stray: f32, speed: f32 }

fn store(row: Row, texel: u32, value: vec4u) {
  let at = (row.own.y & 0xffffu) * ${BODY_TEXELS}u + texel;
  textureStore(bodies, vec2u(at & ${2 ** ROW_BITS - 1}u, at >> ${ROW_BITS}u), value);
}

fn storeFloats(row: Row, texel: u32, value: vec3f, last: f32) { store(row, texel, bitcast<vec4u>(vec4f(value, last))); }

// A critically damped spring, taken implicitly so that no step is too long for it. Drag stops a fast twin sooner, and
// brings it back no faster, since that would throw what lies on it.
fn ease(speed: vec3f, stray: vec3f, pull: f32, drag: vec3f) -> vec3f {
  let quick = (pull + drag * abs(speed)) * step.seconds;
  return (speed - stray * pull * quick) / ((1.0 + pull * step.seconds) * (1.0 + quick));
}

// Stages take a body back from the frame's end by its speeds, so this puts the twin where that leads to its place.
fn show(row: Row, was: Six, shift: vec3f, twist: vec3f, drift: vec3f, whirl: vec3f) {
  let spin = bitcast<vec3f>(row.spin.xyz);
  let now = tessera_turn(tessera_turn(row.rotation, -spin * step.remaining), twist);
  store(row, 1u, bitcast<vec4u>(tessera_turn(now, (spin + whirl) * step.remaining)));
  storeFloats(row, 2u, row.center.xyz + shift + drift * step.remaining, row.center.w);
  storeFloats(row, 3u, row.velocity.xyz + row.slip.xyz + drift, row.velocity.w);
  store(row, 4u, vec4u(bitcast<vec3u>(spin + whirl), row.spin.w));
  store(row, 6u, bitcast<vec4u>(tessera_turn(row.turned, was.about.xyz)));
  storeFloats(row, 7u, row.was.xyz + was.along.xyz, row.was.w);
}
${eachThread(/* wgsl */ `
  if (i >= step.count) { return; }
  let row = rows[i];
  let isNewLook = f32(step.isNewLook);
  let reset = row.reset * isNewLook;
  var report = reports[i];
  if (reset == ${RESET.all}.0) { report = Report(); }
  var pairs = mat3x2f();
  for (var stripe = 0u; stripe < ${STRIPES}u; stripe++) {
    let sums = accounts[i].sums[stripe];
    for (var k = 0u; k < 3u; k++) { pairs[k] += vec2f(fromFixed(sums[k].xy), fromFixed(sums[k].zw)); }
  }
  accounts[i].sums = array<array<vec4u, 3>, ${STRIPES}>();
  let given = array(pairs[0].x, pairs[0].y, pairs[1].x, pairs[1].y, pairs[2].x, pairs[2].y);
  for (var k = 0u; k < ${SIX}u; k++) { report.impulse[k] += given[k]; }

  let axes = mat3x3f(
    tessera_rotate(row.rotation, vec3f(1.0, 0.0, 0.0)),
    tessera_rotate(row.rotation, vec3f(0.0, 1.0, 0.0)),
    tessera_rotate(row.rotation, vec3f(0.0, 0.0, 1.0)),
  );
  let about = row.mobility.about;
  let turning = mat3x3f(axes[0] * about.x, axes[1] * about.y, axes[2] * about.z) * transpose(axes);
  let load = f32(accounts[i].load) / ${LOAD_UNIT}.0;
  accounts[i].load = 0u;
  let keeps = reset == 0.0 && row.hasMass != 0.0;
  accounts[i].mobility = vec4f(row.mobility.along.xyz, max(load, select(0.0, 0.95 * accounts[i].mobility.w, keeps)));
  accounts[i].turning = turning;

  var shift = select(vec3f(), accounts[i].shift.xyz, keeps);
  var twist = select(vec3f(), accounts[i].twist.xyz, keeps);
  var drift = select(vec3f(), accounts[i].drift.xyz + row.lump.along.xyz * isNewLook, keeps);
  var whirl = select(vec3f(), accounts[i].whirl.xyz + row.lump.about.xyz * isNewLook, keeps);
  let was = Six(vec4f(shift, 0.0), vec4f(twist, 0.0));
  // The body has got where it is by other steps than the stages take, and to stiff water the least jump is a blow.
  shift -= row.leap.along.xyz * isNewLook;
  twist -= row.leap.about.xyz * isNewLook;
  let kick = row.mobility.along.xyz * vec3f(given[0], given[1], given[2]) + row.rate.along.xyz * step.pushedFor;
  let whip = turning * vec3f(given[3], given[4], given[5]) + row.rate.about.xyz * step.pushedFor;
  drift += kick;
  whirl += whip;
  // They count from the start of the run that gave them. A spring that acts a step late would ring for ever.
  shift += kick * step.pushedFor;
  twist += whip * step.pushedFor;
  drift = ease(drift, shift, row.pull, row.drag.along.xyz);
  whirl = axes * ease(whirl * axes, twist * axes, row.pull, row.drag.about.xyz);
  shift += drift * step.seconds;
  twist += whirl * step.seconds;

  accounts[i].shift = vec4f(shift, 0.0);
  accounts[i].twist = vec4f(twist, 0.0);
  accounts[i].drift = vec4f(drift, 0.0);
  accounts[i].whirl = vec4f(whirl, 0.0);
  report.stray = length(shift) + min(length(twist), 2.0) * row.extent;
  report.speed = length(drift) + length(whirl) * row.extent;
  reports[i] = report;
  if (row.hasMass != 0.0) { show(row, was, shift, twist, drift, whirl); }`)}`)();

/** Takes in what the last run gave each body, and moves its twin on to the next. */
export const twinKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'move the twins of bodies',
  uniforms: { step: TWIN_UNIFORMS },
  bindings: {
    rows: ['read', 'array<Row>'],
    accounts: ['read_write', 'array<Tessera_Account>'],
    reports: ['read_write', 'array<Report>'],
    bodies: [{ storageTexture: { format: 'rgba32uint' } }, 'texture_storage_2d<rgba32uint, write>'],
  },
  code: CODE,
}));
