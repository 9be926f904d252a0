import {
  checkNumber,
  checkOptions,
  checkPoint,
  checkRotation,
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
import { type Answer, answerTo, enqueue, reportAnswers } from './answer.ts';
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

const desksOf = statePer((_: Grid) => new Map<Population, Set<FindQuestion>>());

/** The questions about one set in one grid that have no answer yet. */
function openQuestionsOf(grid: Grid, searched: Population): Set<FindQuestion> {
  const existing = desksOf(grid).get(searched);
  if (existing) return existing;
  const open = new Set<FindQuestion>();
  const desk = { cleanups: new Set<() => void>() };
  const finderOf = ownedBy((gpu: Gpu) => new Finder(gpu, grid, searched, open));
  const ask = (gpu: Gpu, due: FindQuestion[]): void => finderOf(gpu, desk).ask(due);
  desk.cleanups.add(reportAnswers('finds', searched, open, ask, (gpu) => finderOf(gpu, desk).land()));
  const close = (): void => {
    for (const cleanup of desk.cleanups) cleanup();
    for (const question of open) question.read = () => [];
    for (const owner of [grid, searched]) owner.cleanups.delete(close);
    desksOf(grid).delete(searched);
  };
  for (const owner of [grid, searched]) owner.cleanups.add(close);
  desksOf(grid).set(searched, open);
  return open;
}

/** As far as a shader can square a distance. */
const ANYWHERE = 1e18;

const checkRadius = (what: string, radius: unknown): number =>
  checkNumber(what, Number.isFinite(radius) ? Math.min(radius as number, ANYWHERE) : radius, 'nonNegative');

function ask(caller: string, world: World, options: FindOptions, rest: number[]): FindQuestion {
  const searched = populationOf(`${caller}: particles`, options.particles, world);
  positionOf(caller, searched);
  const question: FindQuestion = { numbers: [...checkPoint(`${caller}: center`, options.center), ...rest] };
  return enqueue(openQuestionsOf(gridOf(`${caller}: grid`, world, options.grid), searched), question);
}

const WHERE = ['particles', 'grid', 'center'];

/** Who is closer than `radius` to a point, after the next frame's stages. The ids come in no order. */
export function findInSphere(world: World, options: FindInSphereOptions): Answer<EntityId[]> {
  checkOptions('findInSphere', options, [...WHERE, 'radius']);
  const radius = checkRadius('findInSphere: radius', options.radius);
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

/** Who is nearest to a point, after the next frame's stages; null if nobody is, or nobody within `radius`. */
export function findNearest(world: World, options: FindNearestOptions): Answer<EntityId | null> {
  checkOptions('findNearest', options, [...WHERE, 'radius']);
  const radius = checkRadius('findNearest: radius', options.radius ?? ANYWHERE);
  const question = ask('findNearest', world, options, [radius, 0, 0, 0, KINDS.nearest]);
  return answerTo({
    isDropped: question.isDropped,
    get read() {
      const { read } = question;
      return read && (() => read()[0] ?? null);
    },
  });
}
