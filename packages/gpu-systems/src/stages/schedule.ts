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
export interface Entry extends Owner {
  readonly world: World;
  readonly handle: Stage | StageGroup;
  group?: Entry;
  isRemoved?: boolean;
  /** Only a group has these two. */
  readonly children?: Entry[];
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

const entries = new WeakMap<object, Entry>();

const topLevelOf = statePerWorld((world) => {
  const topLevel: Entry[] = [];
  disposersOf(world).add(() => [...topLevel].forEach(removeEntry));
  return topLevel;
});

const siblingsOf = ({ group, world }: Entry): Entry[] => group?.children ?? topLevelOf(world);

/** A group and those around it, outermost first. */
const nestOf = (group: Entry | undefined): Entry[] => (group ? [...nestOf(group.group), group] : []);

const scopesWithin = (group: Entry | undefined): Scope[] => nestOf(group).flatMap(({ scope }) => scope ?? []);

export function entryOf(what: string, world: World, handle: Stage | StageGroup): Entry {
  const entry = entries.get(handle);
  if (entry && entry.world === world) return entry;
  throw new Error(
    `${what} is ${show(handle?.name ?? handle)}, which is not among this world's stages. It may have been removed.`,
  );
}

/** The entry that a place names, and the group that the place is in. */
function resolvePlace(what: string, world: World, place: StagePlace): { other?: Entry; group?: Entry } {
  topLevelOf(world);
  const given = PLACE_OPTIONS.filter((option) => place[option] !== undefined);
  if (given.length > 1) throw new Error(`${what} got ${given.join(' and ')}. Give one of group, before and after.`);
  const [option] = given;
  const other = option && entryOf(`${what}: ${option}`, world, place[option] as Stage | StageGroup);
  if (option === 'group' && !other.children)
    throw new Error(`${what}: group is a stage. Give what addStageGroup returned.`);
  return { other, group: option === 'group' ? other : other?.group };
}

export const scopesAt = (what: string, world: World, place: StagePlace): Scope[] =>
  scopesWithin(resolvePlace(what, world, place).group);

const ownRuns = ({ handle }: Entry): number => ('repeat' in handle ? handle.repeat * handle.substeps : 1);

const runsWithin = ({ children = [] }: Entry): number =>
  children.reduce((most, child) => Math.max(most, ownRuns(child) * runsWithin(child)), 1);

/** The most runs that one step of each group comes to, for an entry in `group` that takes `runs` itself. */
export const countRuns = (entry: Entry, group: Entry | undefined, runs = ownRuns(entry)): number =>
  nestOf(group).reduce((product, outer) => product * ownRuns(outer), runs * runsWithin(entry));

export function checkRuns(what: string, runs: number): void {
  if (runs <= MOST_RUNS) return;
  throw new Error(
    `${what} would run a stage ${runs} times a frame, and the limit is ${MOST_RUNS}. Lower repeat or substeps.`,
  );
}

/** Puts an entry, new or not, at a place in the order. Throws before it changes anything. */
export function placeEntry(what: string, entry: Entry, place: StagePlace): void {
  const { other, group } = resolvePlace(what, entry.world, place);
  if (nestOf(other).includes(entry)) throw new Error(`${what}: the place is itself, or within it. Give another.`);
  checkRuns(what, countRuns(entry, group));
  if (entries.has(entry.handle)) {
    if (group !== entry.group) entry.moveInto(scopesWithin(group))();
    siblingsOf(entry).splice(siblingsOf(entry).indexOf(entry), 1);
  }
  entry.group = group;
  const siblings = siblingsOf(entry);
  const at = !other || other === group ? siblings.length : siblings.indexOf(other) + (place.after ? 1 : 0);
  siblings.splice(at, 0, entry);
  entries.set(entry.handle, entry);
  addTask(entry.world, 'runStages', runTopLevel);
}

export function planEntries(list: readonly Entry[]): Planned {
  const planned = list.map((entry) => [entry, entry.plan()] as const);
  return (gpu, time) => {
    for (const [entry, run] of planned) if (entry.handle.enabled && !entry.isRemoved && isCurrent(gpu)) run(gpu, time);
  };
}

function runTopLevel(gpu: Gpu): void {
  planEntries(topLevelOf(gpu.world))(gpu, frameTime(gpu.world));
}

export function removeEntry(entry: Entry): void {
  for (const child of [...(entry.children ?? [])]) removeEntry(child);
  entry.isRemoved = true;
  siblingsOf(entry).splice(siblingsOf(entry).indexOf(entry), 1);
  entries.delete(entry.handle);
  for (const cleanup of entry.cleanups) cleanup();
}

/** Removes a stage, or a group with all that is in it. The particles keep their values. */
export function removeStage(world: World, stage: Stage | StageGroup): void {
  removeEntry(entryOf('removeStage: the stage', world, stage));
}

/**
 * Moves a stage or a group to another place in the order, where it has the parameters of the groups around it.
 * An empty place means last, in no group.
 */
export function moveStage(world: World, stage: Stage | StageGroup, place: StagePlace): void {
  checkOptions('moveStage', place, PLACE_OPTIONS);
  placeEntry('moveStage', entryOf('moveStage: the stage', world, stage), place);
}
