import {
  addEntity,
  addGrid,
  type Column,
  describePopulation,
  type Grid,
  gridOf,
  type Population,
  registerPopulation,
  setGrid,
  statePerWorld,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Gpu } from '../../device/gpu.ts';
import type { Stage } from '../../stages/options.ts';
import type { Time } from '../../stages/run.ts';
import { unschedule } from '../../stages/schedule.ts';
import { addPlainStage, type ScheduledStage } from '../../stages/stage.ts';
import { FIRST_POINT_ID, pointsOf } from '../points.ts';

/** Sums are whole numbers of this share of a thickness, so that the order of neighbours changes no bit. */
const UNIT = 2 ** 20;

/** Points are balls as wide as their cloth is thick, which overlap so that none can pass between others. */
const PART = /* @__PURE__ */ (() => /* wgsl */ `
  if (me.mass == 0.0) { return; }
  var sum = vec3i();
  var contacts = 0.0;
  for (other in neighbors) {
    var apart = (me.rest.w + other.rest.w) / 2.0;
    // Those that are close in the cloth itself only keep a fold from closing.
    if (other.owner == me.owner) { apart = min(apart, 0.75 * distance(me.rest.xyz, other.rest.xyz)); }
    if (other.distance >= apart) { continue; }
    // They part to the sides that they came from.
    let before = me.start - other.start;
    let normal = before / max(length(before), 1e-18);
    let moved = -other.offset - before;
    let push = clamp(apart + dot(other.offset, normal), 0.0, max(-dot(moved, normal), 0.0) + 0.02 * apart);
    let slip = moved - normal * dot(moved, normal);
    let braking = slip * min(1.0, params.friction * push / max(length(slip), 1e-18));
    let share = select(other.mass / (me.mass + other.mass), 1.0, other.mass == 0.0);
    sum += vec3i(round((normal * push - braking) * (share * ${UNIT}.0 / neighborRadius)));
    contacts += 1.0;
  }
  me.position += vec3f(sum) * (neighborRadius / ${UNIT}.0 / max(contacts / 2.0, 1.0));`)();

/** The points that meet one another. They share their slots and columns with all points. */
export interface Touching {
  population: Population;
  /** Where a substep began; and the place at rest, with the thickness. */
  columns: Record<'start' | 'rest', Column>;
  stage?: ScheduledStage;
  grid?: Grid;
}

export const touchingOf: (world: World) => Touching = /* @__PURE__ */ statePerWorld((world) => {
  const { population: all } = pointsOf(world);
  const name = 'cloth that meets itself';
  const columns = {
    start: { label: `the earlier positions of ${all.label}`, type: 'vec3f' },
    rest: { label: `the places at rest of ${all.label}`, type: 'vec4f' },
  } as const;
  const attributes = [
    ...[...all.attributes.values()].filter((attribute) => ['position', 'owner', 'mass'].includes(attribute.name)),
    ...Object.entries(columns).map(([own, column]) => ({ name: own, column, simulated: false })),
  ];
  const population = {
    ...describePopulation(world, 'points', name, attributes, FIRST_POINT_ID - 1),
    entityColumn: all.entityColumn,
  };
  registerPopulation(population);
  return { population, columns };
});

/** Readies the stage for cloth of up to some thickness. The game may have removed its grid with all other entities. */
export function readySelfCollision(world: World, thickness: number, friction: number): void {
  const touching = touchingOf(world);
  if (!touching.stage || touching.grid?.isRemoved) {
    if (touching.stage) unschedule(touching.stage);
    const grid = addGrid(world, addEntity(world), { cellSize: thickness });
    touching.grid = gridOf('selfCollision', world, grid);
    touching.stage = addPlainStage(world, {
      name: 'self-collision of cloth',
      particles: touching.population.handle,
      grid,
      neighbors: { radius: thickness, most: 1024 },
      params: { friction },
      writes: ['position'],
      wgsl: PART,
    });
    // The solver runs it, within its substeps.
    touching.stage.handle.enabled = false;
  }
  const [{ eid, options }, stage] = [touching.grid as Grid, touching.stage.handle as Stage<{ friction: number }>];
  if (options.cellSize !== thickness) setGrid(world, eid, { cellSize: thickness });
  stage.searches.neighbors.radius = thickness;
  stage.params.friction = friction;
}

export const collideWithSelf = (gpu: Gpu, time: Time): void => touchingOf(gpu.world).stage?.plan()(gpu, time);
