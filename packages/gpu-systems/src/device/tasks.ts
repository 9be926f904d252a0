import { statePerWorld } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { ReportName, TaskName } from './frame.ts';
import type { Gpu } from './gpu.ts';
import { attempt, isCurrent } from './gpu.ts';

export type Task = (gpu: Gpu) => void;

/** Brings something down from the GPU. */
export interface Reporter {
  send: Task;
  /** `settle` runs it, to ask for whatever a frame put off. */
  catchUp?: Task;
  land: Task;
}

const enteredOf = statePerWorld(() => new Map<TaskName | ReportName, Set<unknown>>());

function enter(world: World, name: TaskName | ReportName, item: Task | Reporter): () => void {
  const items = enteredOf(world).get(name) ?? new Set();
  enteredOf(world).set(name, items.add(item));
  return () => void items.delete(item);
}

/** Each runs once a frame, however often it is entered. They return a function that takes it out. */
export const addTask: (world: World, name: TaskName, task: Task) => () => void = enter;
export const addReporter: (world: World, name: ReportName, report: Reporter) => () => void = enter;

/** It ends early if a callback of the game's has disposed of the world, or given it another device. */
export function* tasksOf<Item = Task>(gpu: Gpu, names: readonly (TaskName | ReportName)[]): Generator<Item> {
  for (const name of names) {
    for (const item of enteredOf(gpu.world).get(name) ?? []) if (isCurrent(gpu)) yield item as Item;
  }
}

export function runTasks(gpu: Gpu, names: readonly TaskName[]): void {
  for (const task of tasksOf(gpu, names)) attempt(gpu, task, () => task(gpu));
}

export function runReports(gpu: Gpu, names: readonly ReportName[], part: keyof Reporter): void {
  for (const report of tasksOf<Reporter>(gpu, names)) attempt(gpu, report, () => report[part]?.(gpu));
}
