// A deformable that fits a workgroup takes its whole step in one dispatch, with its points in the workgroup's memory.
// A wide one takes a dispatch for each round.

import { COLLIDER_UNIFORMS } from '../../colliders/body.wgsl.ts';
import { declareColliders, TABLE } from '../../colliders/shader.ts';
import { defineKernel, eachGroup, type KernelSource } from '../../device/kernel.ts';
import { defineStruct } from '../../device/layout.ts';
import { ADDRESS_OF, addressOf } from '../design/banks.ts';
import { MOST_THREADS } from '../design/rounds.ts';
import { CONSTRAINTS } from './constraints.wgsl.ts';
import { meetingAlone, meetingTogether } from './contact.wgsl.ts';
import { eachPoint, GARMENTS, LAYOUT, PATTERN, TEXELS, TILES, VECTORS } from './layout.wgsl.ts';
import { POINT } from './point.wgsl.ts';
import { roundsTogether } from './rounds.wgsl.ts';

const POINTS_EACH = 4;

/** A workgroup's threads: few for a strand, and as many as leave its points 12 of its 16 KiB. 0 stands for wide. */
export const SIZES = [32, MOST_THREADS, 0];

export const sizeFor = (points: number): number => SIZES.find((threads) => points <= threads * POINTS_EACH) ?? 0;

/** A range of deformables or of tiles. `remaining` is the seconds from the step's end to the frame's. */
export const STEP_UNIFORMS = /* @__PURE__ */ defineStruct({
  first: 'u32',
  count: 'u32',
  remaining: 'f32',
  substep: 'u32',
  substeps: 'u32',
  round: 'u32',
});

const withColliders = (label: string, tree: boolean, triangles: boolean, more: KernelSource['bindings']) => ({
  label,
  uniforms: { run: STEP_UNIFORMS, tessera_colliders: COLLIDER_UNIFORMS },
  bindings: {
    garments: GARMENTS,
    patterns: TEXELS,
    tracks: ['read', 'array<Track>'] as const,
    positions: VECTORS,
    velocities: VECTORS,
    ...more,
    ...(tree && { tessera_bodies: TABLE }),
    ...(triangles && { tessera_atlas: TABLE }),
  },
});

const eachOfMine = (threads: number, body: string): string => /* wgsl */ `for (var k = 0u; k < ${POINTS_EACH}u; k++) {
      let point = thread + k * ${threads}u;
      if (point >= count) { break; }
      ${body}
    }`;

const sharedPoints = (threads: number): string => /* wgsl */ `
var<workgroup> places: array<array<f32, ${addressOf(threads * POINTS_EACH)}>, 3>;

fn placeAt(point: u32) -> vec3f {
  let at = ${ADDRESS_OF};
  return vec3f(places[0][at], places[1][at], places[2][at]);
}

fn put(point: u32, place: vec3f) {
  let at = ${ADDRESS_OF};
  places[0][at] = place.x;
  places[1][at] = place.y;
  places[2][at] = place.z;
}

struct Flight { launched: vec3f, velocity: vec3f, facing: u32 }`;

export const stepKernel = /* @__PURE__ */ defineKernel((tree: boolean, triangles: boolean, threads: number) => ({
  ...withColliders('step deformables', tree, triangles, {}),
  code: [
    LAYOUT + PATTERN + POINT + sharedPoints(threads) + CONSTRAINTS + roundsTogether(threads),
    declareColliders({ tree, triangles, twins: false }),
    meetingTogether({ tree, triangles, twins: false }),
    eachGroup(
      /* wgsl */ `
  if (group >= run.count) { return; }
  let number = run.first + group;
  let count = garments[number].count;
  let substeps = garments[number].substeps;
  garment = garments[number];
  origin = garment.origin;
  var flights = array<Flight, ${POINTS_EACH}>();
  var share = enterSubstep(0u, substeps);
  ${eachOfMine(
    threads,
    `let facing = takeUp(point);
      launch(point, facing, share);
      coverPoint(bitcast<f32>(tetherOf(point).w));
      flights[k] = Flight(position, velocity, facing);
      put(point, position);`,
  )}
  if (thread < count) { shareCover(); }
  storageBarrier();
  workgroupBarrier();
  findSolids(thread, ${threads}u);
  workgroupBarrier();
  listSolids(thread);

  for (var substep = 1u; substep <= substeps; substep++) {
    workgroupBarrier();
    placeSolid(thread);
    solveRounds(number, thread);
    ${eachOfMine(
      threads,
      `position = placeAt(point);
      velocity = flights[k].velocity;
      land(point, flights[k].launched, share);
      if (substep == substeps) {
        positions[garment.first + point] = vec4f(origin + position, 0.0);
        velocities[garment.first + point] = vec4f(velocity, 0.0);
        continue;
      }
      launch(point, flights[k].facing, f32(substep + 1u) / f32(substeps));
      flights[k] = Flight(position, velocity, flights[k].facing);
      put(point, position);`,
    )}
    share = enterSubstep(substep, substeps);
  }`,
      threads,
    ),
  ].join('\n'),
}));

/** Where each wide point began its substep; and where it was launched to, with what it faces. */
const WIDE = { tiles: TILES, starts: VECTORS, launches: ['read_write', 'array<vec4u>'] } as const;

/** Nobody may move while others take their normals, so a step begins with this, which moves nobody. */
export const takeUpKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'take up wide deformables',
  uniforms: { run: STEP_UNIFORMS },
  bindings: withColliders('', false, false, { tiles: WIDE.tiles, launches: WIDE.launches }).bindings,
  code: `${LAYOUT + PATTERN + POINT}\nfn meetColliders(start: vec3f, span: f32) {}${eachPoint(/* wgsl */ `
  let facing = takeUp(point);
  launches[slot] = vec4u(bitcast<vec3u>(position), facing);
  velocities[slot] = vec4f(velocity, 0.0);`)}`,
}));

/** Lands the substep before `run.substep`, if there is one, and launches that. */
export const flyKernel = /* @__PURE__ */ defineKernel((tree: boolean, triangles: boolean) => ({
  ...withColliders('move wide deformables', tree, triangles, WIDE),
  code: [
    LAYOUT + PATTERN + POINT,
    declareColliders({ tree, triangles, twins: false }),
    meetingAlone({ tree, triangles, twins: false }),
    eachPoint(/* wgsl */ `
  let launched = launches[slot];
  position = bitcast<vec3f>(launched.xyz);
  velocity = velocities[slot].xyz;
  if (run.substep > 0u) {
    position = positions[slot].xyz;
    land(point, bitcast<vec3f>(launched.xyz), enterSubstep(run.substep - 1u, run.substeps));
  }
  if (run.substep < run.substeps) {
    starts[slot] = vec4f(position, 0.0);
    launch(point, launched.w, enterSubstep(run.substep, run.substeps));
    launches[slot] = vec4u(bitcast<vec3u>(position), launched.w);
  }
  positions[slot] = vec4f(position, 0.0);
  velocities[slot] = vec4f(velocity, 0.0);`),
  ].join('\n'),
}));

const STORED_POINTS = /* wgsl */ `
fn placeAt(point: u32) -> vec3f { return positions[garment.first + point].xyz; }

fn put(point: u32, place: vec3f) { positions[garment.first + point] = vec4f(place, 0.0); }`;

/** A round has fewer constraints than there are points, so each point's thread takes at most one. */
export const roundKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'solve a round of wide deformables',
  uniforms: { run: STEP_UNIFORMS },
  bindings: { tiles: TILES, garments: GARMENTS, patterns: TEXELS, positions: VECTORS },
  code:
    LAYOUT +
    STORED_POINTS +
    CONSTRAINTS +
    eachPoint(/* wgsl */ `
  let index = garment.firstRound + run.round;
  if (index >= garment.roundCount) { return; }
  let round = patterns[roundsOf() + index];
  if (point >= round.z) { return; }
  let give = giveIn(STEP / f32(run.substeps));
  if (index < garment.firstLinkRound) {
    solveFour(fourAt(garment.pattern, round, point), give);
  } else {
    let link = patterns[garment.pattern + round.y + point];
    putLink(link, mendLink(link, give, false));
  }`),
}));
