import {
  checkNumber,
  checkOptions,
  checkRotation,
  checkVector,
  type Grid,
  gridOf,
  ORIGIN,
  type Particles,
  type Population,
  populationOf,
  positionOf,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { ownedBy } from '../device/owned.ts';
import { onPhases } from '../device/phases.ts';
import { type Answer, answerTo, enqueue } from './answer.ts';
import { KINDS } from './find.wgsl.ts';
import { Finder, type FindQuestion } from './finder.ts';

/** Where to look. Only the particles that the grid stores can be found. */
export interface FindOptions {
  particles: Particles;
  grid: EntityId;
  /** Two numbers will do in a flat world. */
  center: ArrayLike<number>;
}

/** The sphere around `center` that `findInSphere` looks in. */
export interface FindInSphereOptions extends FindOptions {
  radius: number;
}

/** The box around `center` that `findInBox` looks in. */
export interface FindInBoxOptions extends FindOptions {
  /** Its whole edges. */
  size: ArrayLike<number>;
  /** A quaternion. Default: none. */
  rotation?: ArrayLike<number>;
}

/** How far from `center` `findNearest` looks. */
export interface FindNearestOptions extends FindOptions {
  /** Default: everywhere. */
  radius?: number;
}

/** The questions about one set in one grid that have no answer yet. */
const openQuestionsOf = statePer((grid: Grid) =>
  statePer((searched: Population) => {
    const open = new Set<FindQuestion>();
    const desk = { cleanups: new Set<() => void>() };
    const finderOf = ownedBy((gpu: Gpu) => new Finder(gpu, grid, searched, open));
    const ask = (gpu: Gpu): void => finderOf(gpu, desk).ask();
    desk.cleanups.add(onPhases(grid.world, { report: ask, catchUp: ask, land: (gpu) => finderOf(gpu, desk).land() }));
    const close = (): void => {
      for (const cleanup of desk.cleanups) cleanup();
      for (const question of open) question.read = () => [];
      for (const owner of [grid, searched]) owner.cleanups.delete(close);
    };
    for (const owner of [grid, searched]) owner.cleanups.add(close);
    return open;
  }),
);

const checkPoint = (what: string, value: ArrayLike<number>, depth: number, rule?: 'nonNegative'): number[] =>
  value?.length === 2 ? [...checkVector(what, value, 2, rule), depth] : checkVector(what, value, 3, rule);

function ask(caller: string, world: World, options: FindOptions, rest: number[]): FindQuestion {
  const searched = populationOf(`${caller}: particles`, options.particles, world);
  positionOf(caller, searched);
  const question: FindQuestion = { numbers: [...checkPoint(`${caller}: center`, options.center, 0), ...rest] };
  return enqueue(openQuestionsOf(gridOf(`${caller}: grid`, world, options.grid))(searched), question);
}

const WHERE = ['particles', 'grid', 'center'];

/** Who is closer than `radius` to a point, after the next frame's stages. The ids come in no order. */
export function findInSphere(world: World, options: FindInSphereOptions): Answer<EntityId[]> {
  checkOptions('findInSphere', options, [...WHERE, 'radius']);
  const radius = checkNumber('findInSphere: radius', options.radius, 'nonNegative');
  return answerTo(ask('findInSphere', world, options, [radius, 0, 0, 0, KINDS.sphere]));
}

/** Who is in a box or on its faces, after the next frame's stages. */
export function findInBox(world: World, options: FindInBoxOptions): Answer<EntityId[]> {
  checkOptions('findInBox', options, [...WHERE, 'size', 'rotation']);
  const half = checkPoint('findInBox: size', options.size, 0, 'nonNegative').map((edge) => edge / 2);
  const rotation = checkRotation('findInBox: rotation', options.rotation ?? ORIGIN.rotation);
  const pastCorners = Math.hypot(...half) * 1.0001 + 1e-15;
  return answerTo(ask('findInBox', world, options, [pastCorners, ...half, KINDS.box, ...rotation]));
}

/** As far as a shader can square a distance. */
const ANYWHERE = 1e18;

/** Who is nearest to a point, after the next frame's stages; null if nobody is, or nobody within `radius`. */
export function findNearest(world: World, options: FindNearestOptions): Answer<EntityId | null> {
  checkOptions('findNearest', options, [...WHERE, 'radius']);
  const radius = Math.min(checkNumber('findNearest: radius', options.radius ?? ANYWHERE, 'nonNegative'), ANYWHERE);
  const question = ask('findNearest', world, options, [radius, 0, 0, 0, KINDS.nearest]);
  return answerTo({
    isDropped: question.isDropped,
    get read() {
      const { read } = question;
      return read && (() => read()[0] ?? null);
    },
  });
}
