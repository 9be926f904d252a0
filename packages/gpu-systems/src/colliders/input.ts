import {
  checkList,
  fitsFloat,
  getComponents,
  ownQuery,
  query,
  readClock,
  readPose,
  readVec3,
  reportError,
  type Sighting,
  show,
  sight,
  slotOf,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, QueryTerm } from 'bitecs';
import { vec3n } from 'wgpu-matrix';
import type { Slice } from '../device/arena.ts';
import type { Gpu } from '../device/gpu.ts';
import { recorderOf } from '../device/recorder.ts';
import type { ColliderInput } from '../stages/options.ts';
import { colliderResources } from '../stages/resources/colliders.ts';
import type { Run } from '../stages/run.ts';
import { type Collider, collidersOf } from './collider.ts';
import { ROWS, SURFACES, SURFACES_UNIFORMS, TANK_WALLS } from './surfaces.wgsl.ts';

/** What the stages that share one input have seen of the colliders. */
interface Watch {
  sightings: WeakMap<Collider, Sighting | 'lost'>;
  /** The clock's frame that `rows` is of. */
  frame?: number;
  rows: number[];
  /** With the recorder's frame, which it lasts for. */
  sent?: { slice: Slice; recordedIn: number };
}

/**
 * Gives a stage's WGSL the colliders that match some terms, as in `[Wall, Not(Open)]`, or all of its world's.
 * Stages that share the value share its work.
 */
export function colliderInput(terms?: readonly QueryTerm[]): ColliderInput {
  const input = Object.freeze({ terms: [...checkList('The list of colliders', terms)] });
  const bad = input.terms.findIndex((term) => Object(term) !== term);
  if (bad >= 0) throw new Error(`The list of colliders holds ${show(input.terms[bad])}. Give the terms of a query.`);

  const watchOf = statePer((_: Gpu): Watch => ({ sightings: new WeakMap(), rows: [] }));
  colliderResources.set(input, {
    declare({ bindings }) {
      const find = (run: Run): Slice => sendSurfaces(run, watchOf(run.gpu), input.terms);
      bindings.uniform('tessera_surfaces', SURFACES_UNIFORMS, find, '`colliders`');
      return SURFACES;
    },
  });
  return input;
}

function sendSurfaces(run: Run, watch: Watch, terms: object[]): Slice {
  const { world } = run.gpu;
  const recorder = recorderOf(run.gpu);
  const { frame } = readClock(world);
  if (watch.frame !== frame) {
    const matching = query(world, ownQuery([getComponents(world).Collider, ...terms]));
    Object.assign(watch, {
      frame,
      sent: undefined,
      rows: Array.from(matching).flatMap((eid) => rowsOf(run, watch, eid)),
    });
  }
  if (watch.sent?.recordedIn === recorder.frame) return watch.sent.slice;
  const slice = recorder.arena.allocate(SURFACES_UNIFORMS.words);
  slice.views.u[slice.start] = watch.rows.length / (ROWS * 4);
  slice.views.f.set(watch.rows, slice.start + 4);
  watch.sent = { slice, recordedIn: recorder.frame };
  return slice;
}

function rowsOf({ gpu: { world }, recipe }: Run, { sightings }: Watch, eid: EntityId): number[] {
  const collider = collidersOf(world).get(eid);
  if (!collider || collidersOf(world).prefabs.has(eid)) return [];
  const { isPlane, inside } = collider;
  const { size, radius } = getComponents(world).Collider;
  const shape = [...vec3n.scale(readVec3(size, slotOf(world, eid)), 0.5), radius[slotOf(world, eid)]];
  const pose = readPose(world, eid);
  const last = sightings.get(collider);
  if (![...shape, ...pose.position, ...pose.rotation].every(fitsFloat)) {
    const message = `${recipe.label} leaves out collider ${eid}: its Pose or size is not finite.`;
    if (last !== 'lost') reportError(world, new Error(message));
    sightings.set(collider, 'lost');
    return [];
  }
  const now = sight(world, eid, pose, last === 'lost' ? undefined : last);
  sightings.set(collider, now);
  const rows = [...shape, ...now.rotation, ...now.position, +isPlane, ...now.velocity, +inside, ...now.angularVelocity];
  const isTank = inside && !isPlane && shape[3] === 0;
  return (isTank ? TANK_WALLS : [0]).flatMap((wall) => [...rows, wall]);
}
