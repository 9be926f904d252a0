import { getComponents } from '@tessera-ecs/core';
import { checkList, type Pose, readPose, readVec3, reportError, slotOf } from '@tessera-ecs/core/internal';
import { type EntityId, type QueryTerm, query, type World } from 'bitecs';
import { quatn, vec3n } from 'wgpu-matrix';
import { addStage } from '../add-stage.ts';
import type { Stage, StageOptions } from '../stages/options.ts';
import { type Collider, collidersOf, MOST_COLLIDERS } from './collider.ts';
import { COLLIDERS, ROWS } from './collider.wgsl.ts';

export interface ColliderChoice {
  /** Only the colliders that match, as in `[Wall, Not(Open)]`. Default: all in the world. */
  colliders?: QueryTerm[];
}

/** Where a collider was last seen, which gives its speed. */
interface Sighting extends Pose {
  elapsed: number;
}

/** Adds a stage whose WGSL can use the functions of collider.wgsl.ts, on the colliders as they are in each frame. */
export function addStageWithColliders(world: World, { colliders }: ColliderChoice, options: StageOptions): Stage {
  const terms = [getComponents(world).Collider, ...checkList(`Stage "${options.name}": colliders`, colliders)];
  const rows: number[] = Array(MOST_COLLIDERS * ROWS * 4).fill(0);
  const sightings = new WeakMap<Collider, Sighting | 'lost'>();

  function describe(eid: EntityId, elapsed: number): number[] {
    const collider = collidersOf(world).get(eid);
    if (!collider) return [];
    const { size, radius } = getComponents(world).Collider;
    const shape = [...vec3n.scale(readVec3(size, slotOf(world, eid)), 0.5), radius[slotOf(world, eid)]];
    const { position, rotation } = readPose(world, eid);
    const now: Sighting = { position, rotation: quatn.normalize(rotation) as Pose['rotation'], elapsed };
    const last = sightings.get(collider) ?? 'lost';
    if (![...shape, ...position, ...rotation].every(Number.isFinite)) {
      if (sightings.get(collider) !== 'lost')
        reportError(
          world,
          new Error(`Stage "${options.name}" leaves out collider ${eid}: its Pose or size is not finite.`),
        );
      sightings.set(collider, 'lost');
      return [];
    }
    sightings.set(collider, now);
    const { velocity, spin } = speedsBetween(last === 'lost' ? now : last, now);
    return [...shape, ...now.rotation, ...position, +collider.isPlane, ...velocity, +collider.inside, ...spin, 0];
  }

  const stage: Stage = addStage(world, {
    ...options,
    functions: `${options.functions}\n${COLLIDERS}`,
    params: {
      ...options.params,
      colliderCount: { type: 'u32', value: 0 },
      colliderRows: { type: `array<vec4f, ${MOST_COLLIDERS * ROWS}>`, value: rows },
    },
    beforeFrame({ elapsed }) {
      const numbers = Array.from(query(world, terms)).flatMap((eid) => describe(eid, elapsed));
      Object.assign(stage.params, {
        colliderCount: numbers.length / (ROWS * 4),
        colliderRows: Object.assign(rows, numbers),
      });
    },
  });
  return stage;
}

/** `spin` lies along the axis of turning, and its length is in radians a second. */
function speedsBetween(last: Sighting, now: Sighting): { velocity: number[]; spin: number[] } {
  const perSecond = now.elapsed > last.elapsed ? 1 / (now.elapsed - last.elapsed) : 0;
  const [x, y, z, w] = quatn.multiply(now.rotation, quatn.conjugate(last.rotation));
  const sine = Math.hypot(x, y, z);
  // A quaternion and its negative are the same rotation, and the short way round is meant.
  const angle = 2 * Math.atan2(sine, Math.abs(w)) * (w < 0 ? -1 : 1);
  return {
    velocity: vec3n.scale(vec3n.subtract(now.position, last.position), perSecond),
    spin: vec3n.scale([x, y, z], sine > 0 ? (angle / sine) * perSecond : 0),
  };
}
