import { checkOptions, readClock, show, statePer } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Gpu } from '../device/gpu.ts';
import { addTask } from '../device/tasks.ts';
import type { Stage, StageGroup, StagePlace } from './options.ts';
import type { Params } from './recipe/params.ts';
import type { Time } from './run.ts';

/** A stage or a group, in the order of a world. */
export interface Entry {
  readonly world: World;
  readonly handle: Stage | StageGroup;
  siblings: Entry[];
  group?: Entry;
  /** Only a group has these two. */
  readonly children?: Entry[];
  readonly params?: Params;
  readonly cleanups: Set<() => void>;
  run(gpu: Gpu, time: Time): void;
}

export const PLACE_OPTIONS = ['group', 'before', 'after'] as const;

const entries = new WeakMap<object, Entry>();
const topLevelOf = statePer((_: World): Entry[] => []);

export function entryOf(what: string, world: World, handle: Stage | StageGroup): Entry {
  const entry = entries.get(handle);
  if (entry?.world === world) return entry;
  throw new Error(
    `${what} is ${show(handle?.name ?? handle)}, which is not among this world's stages. It may have been removed.`,
  );
}

/** The entry that a place names, and the group that the place is in. */
function resolvePlace(what: string, world: World, place: StagePlace): { other?: Entry; group?: Entry } {
  const given = PLACE_OPTIONS.filter((option) => place[option] !== undefined);
  if (given.length > 1) throw new Error(`${what} got ${given.join(' and ')}. Give one of group, before and after.`);
  const [option] = given;
  const other = option && entryOf(`${what}: ${option}`, world, place[option] as Stage | StageGroup);
  if (option === 'group' && !other.children)
    throw new Error(`${what}: group is a stage. Give what addStageGroup returned.`);
  return { other, group: option === 'group' ? other : other?.group };
}

export const inheritedParams = (what: string, world: World, place: StagePlace): Params | undefined =>
  resolvePlace(what, world, place).group?.params;

const contains = (outer: Entry, inner: Entry): boolean =>
  outer === inner || (outer.children ?? []).some((child) => contains(child, inner));

/** Puts an entry, new or not, at a place in the order. Throws before it changes anything. */
export function placeEntry(what: string, entry: Entry, place: StagePlace): void {
  const { other, group } = resolvePlace(what, entry.world, place);
  if (other && contains(entry, other)) throw new Error(`${what}: the place is itself, or within it. Give another.`);
  const siblings = group?.children ?? topLevelOf(entry.world);

  if (entries.has(entry.handle)) entry.siblings.splice(entry.siblings.indexOf(entry), 1);
  const at = !other || other === group ? siblings.length : siblings.indexOf(other) + (place.after ? 1 : 0);
  siblings.splice(at, 0, entry);
  Object.assign(entry, { siblings, group });
  entries.set(entry.handle, entry);
  addTask(entry.world, 'runStages', runTopLevel);
}

export function runEntries(gpu: Gpu, list: Entry[], time: Time): void {
  for (const entry of [...list]) if (entry.handle.enabled) entry.run(gpu, time);
}

function runTopLevel(gpu: Gpu): void {
  const { delta, elapsed, frame } = readClock(gpu.world);
  runEntries(gpu, topLevelOf(gpu.world), { delta, elapsed, frame, iteration: 0, remaining: 0 });
}

export function removeEntry(entry: Entry): void {
  for (const child of [...(entry.children ?? [])]) removeEntry(child);
  for (const cleanup of entry.cleanups) cleanup();
  entry.siblings.splice(entry.siblings.indexOf(entry), 1);
  entries.delete(entry.handle);
}

/** Removes a stage, or a group with all that is in it. The particles keep their values. */
export function removeStage(world: World, stage: Stage | StageGroup): void {
  removeEntry(entryOf('removeStage: the stage', world, stage));
}

/** Moves a stage or a group to another place in the order. An empty place means last, in no group. */
export function moveStage(world: World, stage: Stage | StageGroup, place: StagePlace): void {
  checkOptions('moveStage', place, PLACE_OPTIONS);
  placeEntry('moveStage', entryOf('moveStage: the stage', world, stage), place);
}
