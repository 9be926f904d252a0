import {
  type Column,
  describePopulation,
  type Particles,
  type Population,
  registerPopulation,
  statePerWorld,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { declareOwnAttributes } from '../columns/attributes.ts';
import { Ranges } from './ranges.ts';

/** Their tracks fill most of a default binding. */
const MOST_POINTS = 1_500_000;

/** A point's id is this plus its slot, so that none is 0. */
export const FIRST_POINT_ID = 2 ** 26;

type Name = 'position' | 'velocity' | 'owner' | 'vertex' | 'mass';

export interface Points {
  population: Population;
  columns: Record<Name, Column>;
  slots: Ranges;
}

export const pointsOf: (world: World) => Points = /* @__PURE__ */ statePerWorld((world) => {
  const name = 'cloth, ropes and soft bodies';
  const types = { position: 'vec3f', velocity: 'vec3f', owner: 'u32', vertex: 'i32', mass: 'f32' } as const;
  const attributes = declareOwnAttributes('getPoints', `points "${name}"`, types).map((attribute) => ({
    ...attribute,
    simulated: attribute.column.type === 'vec3f',
  }));
  const population = describePopulation(world, 'points', name, attributes, FIRST_POINT_ID - 1);
  registerPopulation(population);
  population.users.set(population, 'the solver');
  const columns = Object.fromEntries(attributes.map((each) => [each.name, each.column])) as Points['columns'];
  return { population, columns, slots: new Ranges(MOST_POINTS, `points of ${name}`) };
});

/**
 * The points of all the world's cloth, ropes and soft bodies, for stages, questions and drawing. A stage may write
 * `position` and `velocity`. `owner` is the entity, `vertex` is -1 within a soft body, and `mass` is 0 at a pin.
 */
export function getPoints(
  world: World,
): Particles<'position' | 'velocity' | 'owner' | 'vertex' | 'mass', 'position' | 'velocity'> {
  return pointsOf(world).population.handle as ReturnType<typeof getPoints>;
}
