import {
  type AttributeType,
  attributeOf,
  type Column,
  checkAttributeName,
  checkEntries,
  checkList,
  checkNumber,
  checkOptions,
  checkType,
  type Grid,
  gridOf,
  isGiven,
  type Particles,
  type Population,
  populationOf,
  positionOf,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { type Packing, pack } from './packing.ts';
import { StandIns } from './stand-ins.ts';

/** Distances are in world units, and shares are of the distance within which two particles are neighbours. */
export interface NeighborListsOptions {
  /** A set or a pool; or a list of them, whose members take each step through stand-ins. */
  particles: Particles | readonly Particles[];
  /** For a list: those of the stand-ins, which `size` and `carries` then name. */
  attributes?: Record<string, AttributeType>;
  /** The grid that the lists are made with. */
  grid: EntityId;
  /** Two particles are neighbours when they are closer than this. A function is asked again for each step. */
  radius: number | (() => number);
  /** An `f32` attribute. The sizes of both are added to `radius`, so that spheres of any size find those they touch. */
  size?: string;
  /** The fields of `sums` in the WGSL. Many threads share a large particle's loop, if it only adds to those. */
  sums?: Record<string, AttributeType>;
  /** The attributes that the stages use most, which are kept in cell order with the position. Default: none. */
  carries?: readonly string[];
  /** The lists reach further by this share of the distance. Default: 0.1. */
  skin?: number;
  /** They are made again once a particle has moved by this share. Default: half of `skin`, so that none is missed. */
  drift?: number;
  /** They are checked for that once in so many runs of the group's stages. Default: 1, which is after every move. */
  every?: number;
  /** How many neighbours a list has room for. A particle with more searches the grid. Default: 63. */
  room?: number;
  /** As a search's `most`, for a particle whose list is full. */
  most?: number;
}

/** Those options, checked. */
export interface ListPlan {
  population: Population;
  standIns?: StandIns;
  grid: Grid;
  radius(): number;
  size?: Column;
  sizePlane: number;
  /** Where the size is in that plane, or -1. */
  sizeLane: number;
  sums: [name: string, type: AttributeType][];
  packing: Packing;
  skin: number;
  drift: number;
  every: number;
  room: number;
  most?: number;
}

const MOST_ROOM = 1023;

export function planLists(world: World, options: NeighborListsOptions): ListPlan {
  const what = 'neighborLists';
  checkOptions(what, options, [
    'particles',
    'attributes',
    'grid',
    'radius',
    'size',
    'sums',
    'carries',
    'skin',
    'drift',
    'every',
    'room',
    'most',
  ]);
  const { radius, skin = 0.1, every = 1, room = 63, most } = options;
  const { particles, attributes } = options;
  const isList = Array.isArray(particles);
  if (isList !== isGiven(attributes)) {
    throw new Error(`${what}: attributes are those of the stand-ins for a list of particles. Give both or neither.`);
  }
  const sets = [particles].flat().map((set) => populationOf(`${what}: particles`, set, world));
  const standIns = isList ? new StandIns(what, world, sets, attributes ?? {}) : undefined;
  const population = standIns?.population ?? sets[0];
  const grid = gridOf(`${what}: grid`, world, options.grid);
  const checkRadius = (value: unknown): number => checkNumber(`${what}: radius`, value, 'nonNegative');
  if (typeof radius !== 'function') checkRadius(radius);
  const size = options.size === undefined ? undefined : attributeOf(`${what}: size`, population, options.size).column;
  if (size && size.type !== 'f32') {
    throw new Error(`${what}: size names "${options.size}", which is a ${size.type}. Give an f32 attribute.`);
  }
  const carried = checkList(`${what}: carries`, options.carries).map(
    (name) => attributeOf(`${what}: carries`, population, name).column,
  );
  const packing = pack(what, population, [positionOf(what, population), ...(size ? [size] : []), ...carried]);
  return {
    population,
    standIns,
    grid,
    radius: () => (typeof radius === 'function' ? checkRadius(radius()) : radius),
    size,
    sizePlane: (size && packing.places.get(size)?.plane) ?? 0,
    sizeLane: (size && packing.places.get(size)?.lane) ?? -1,
    sums: checkEntries(`${what}: sums`, options.sums).map(([name, type]) => {
      checkAttributeName(`${what}: sums`, name);
      return [name, checkType(`${what}: the type of the sum "${name}"`, type)];
    }),
    packing,
    skin: checkNumber(`${what}: skin`, skin, 'share'),
    drift: checkNumber(`${what}: drift`, options.drift ?? skin / 2, 'share'),
    every: checkNumber(`${what}: every`, every, 'count'),
    room: checkNumber(`${what}: room`, room, 'count', MOST_ROOM),
    most: most === undefined ? undefined : Math.min(checkNumber(`${what}: most`, most, 'count'), 2 ** 31),
  };
}
