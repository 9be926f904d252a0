import { checkOptions, disposersOf, show, statePerWorld } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { type Gpu, isCurrent } from '../device/gpu.ts';
import type { Owner } from '../device/owned.ts';
import { addTask } from '../device/tasks.ts';
import type { Stage, StageGroup, StagePlace } from './options.ts';
import type { Recipe, Scope } from './recipe.ts';
import { frameTime, type Time } from './run.ts';

/** Runs a stage or a group once. */
export type Planned = (gpu: Gpu, time: Time) => void;

/** A stage or a group, in the order of a world. */
export interface Scheduled extends Owner {
  readonly world: World;
  readonly handle: Stage | StageGroup;
  group?: Scheduled;
  isRemoved?: boolean;
  /** Only a group has these two. */
  readonly children?: Scheduled[];
  readonly scope?: Scope;
  /** That of a stage, or those of a group's stages. */
  recipes(): Recipe[];
  /** Gives what runs it in this frame, in the order that holds now, whatever callbacks move meanwhile. */
  plan(): Planned;
  /** Throws if it cannot run within these groups, and otherwise returns what makes it do so. */
  moveInto(scopes: readonly Scope[]): () => void;
}

export const PLACE_OPTIONS = ['group', 'before', 'after'] as const;

/** Each takes the main thread some microseconds, so more would freeze the page. */
export const MOST_RUNS = 65_536;

const byHandle = new WeakMap<object, Scheduled>();

const topLevelOf = statePerWorld((world) => {
  const topLevel: Scheduled[] = [];
  disposersOf(world).add(() => [...topLevel].forEach(unschedule));
  return topLevel;
});

export const recipesIn = (world: World): Recipe[] => topLevelOf(world).flatMap((item) => item.recipes());

const siblingsOf = ({ group, world }: Scheduled): Scheduled[] => group?.children ?? topLevelOf(world);

/** A group and those around it, outermost first. */
const nestOf = (group: Scheduled | undefined): Scheduled[] => (group ? [...nestOf(group.group), group] : []);

const scopesWithin = (group: Scheduled | undefined): Scope[] => nestOf(group).flatMap(({ scope }) => scope ?? []);

export function scheduledOf(what: string, world: World, handle: Stage | StageGroup): Scheduled {
  const item = byHandle.get(handle);
  if (item && item.world === world) return item;
  throw new Error(
    `${what} is ${show(handle?.name ?? handle)}, which is not among this world's stages. It may have been removed.`,
  );
}

/** The item that a place names, and the group that the place is in. */
function resolvePlace(what: string, world: World, place: StagePlace): { other?: Scheduled; group?: Scheduled } {
  topLevelOf(world);
  const given = PLACE_OPTIONS.filter((option) => place[option] !== undefined);
  if (given.length > 1) throw new Error(`${what} got ${given.join(' and ')}. Give one of group, before and after.`);
  const [option] = given;
  const other = option && scheduledOf(`${what}: ${option}`, world, place[option] as Stage | StageGroup);
  if (option === 'group' && !other.children)
    throw new Error(`${what}: group is a stage. Give what addStageGroup returned.`);
  return { other, group: option === 'group' ? other : other?.group };
}

export const scopesAt = (what: string, world: World, place: StagePlace): Scope[] =>
  scopesWithin(resolvePlace(what, world, place).group);

const ownRuns = ({ handle }: Scheduled): number => ('repeat' in handle ? handle.repeat * handle.substeps : 1);

const runsWithin = ({ children = [] }: Scheduled): number =>
  children.reduce((most, child) => Math.max(most, ownRuns(child) * runsWithin(child)), 1);

/** The most runs that one step of each group comes to, for an item in `group` that takes `runs` itself. */
export const countRuns = (item: Scheduled, group: Scheduled | undefined, runs = ownRuns(item)): number =>
  nestOf(group).reduce((product, outer) => product * ownRuns(outer), runs * runsWithin(item));

export function checkRuns(what: string, runs: number): void {
  if (runs <= MOST_RUNS) return;
  throw new Error(
    `${what} would run a stage ${runs} times a frame, and the limit is ${MOST_RUNS}. Lower repeat or substeps.`,
  );
}

/** Puts an item, new or not, at a place in the order. Throws before it changes anything. */
export function schedule(what: string, item: Scheduled, place: StagePlace): void {
  const { other, group } = resolvePlace(what, item.world, place);
  if (nestOf(other).includes(item)) throw new Error(`${what}: the place is itself, or within it. Give another.`);
  checkRuns(what, countRuns(item, group));
  if (byHandle.has(item.handle)) {
    if (group !== item.group) item.moveInto(scopesWithin(group))();
    siblingsOf(item).splice(siblingsOf(item).indexOf(item), 1);
  }
  item.group = group;
  const siblings = siblingsOf(item);
  const at = !other || other === group ? siblings.length : siblings.indexOf(other) + (place.after ? 1 : 0);
  siblings.splice(at, 0, item);
  byHandle.set(item.handle, item);
  addTask(item.world, 'runStages', runTopLevel);
}

export function planAll(list: readonly Scheduled[]): Planned {
  const planned = list.map((item) => [item, item.plan()] as const);
  return (gpu, time) => {
    for (const [item, run] of planned) if (item.handle.enabled && !item.isRemoved && isCurrent(gpu)) run(gpu, time);
  };
}

function runTopLevel(gpu: Gpu): void {
  planAll(topLevelOf(gpu.world))(gpu, frameTime(gpu.world));
}

export function unschedule(item: Scheduled): void {
  for (const child of [...(item.children ?? [])]) unschedule(child);
  item.isRemoved = true;
  siblingsOf(item).splice(siblingsOf(item).indexOf(item), 1);
  byHandle.delete(item.handle);
  for (const cleanup of item.cleanups) cleanup();
}

/** Removes a stage, or a group with all that is in it. The particles keep their values. */
export function removeStage(world: World, stage: Stage | StageGroup): void {
  unschedule(scheduledOf('removeStage: the stage', world, stage));
}

/**
 * Moves a stage or a group to another place in the order, where it has the parameters of the groups around it.
 * An empty place means last, in no group.
 */
export function moveStage(world: World, stage: Stage | StageGroup, place: StagePlace): void {
  checkOptions('moveStage', place, PLACE_OPTIONS);
  schedule('moveStage', scheduledOf('moveStage: the stage', world, stage), place);
}
