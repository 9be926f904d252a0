import type { Synced } from '@tessera-ecs/core/internal';
import {
  type Column,
  type Edit,
  editsOf,
  lifetimesOf,
  looseRoute,
  scalarOf,
  simulatorsOf,
  widthOf,
} from '@tessera-ecs/core/internal';
import type { Gpu } from '../device/gpu.ts';
import { recorderOf } from '../device/recorder.ts';
import { sendRoute, unpack } from './transfer.ts';

/** Applies the pushes and additions since the last frame, for the entities that are still simulated. */
export function uploadEdits(gpu: Gpu, synced: Synced[]): void {
  const { world } = gpu;
  for (const [column, { earlier, later }] of editsOf(world)) {
    if (earlier.size > 0)
      for (const { fresh } of synced) for (const slot of fresh.get(column) ?? []) earlier.delete(slot);
    const simulators = simulatorsOf(world, column);
    const isCurrent = ([slot, { madeAt }]: [number, Edit]): boolean =>
      !lifetimesOf(world).diedSince(slot, madeAt) && simulators.some((set) => set.members.bits.has(slot));
    for (const edits of [earlier, later]) {
      const current = [...edits].filter(isCurrent);
      for (const replaces of [true, false]) {
        const batch = current.filter(([, edit]) => edit.replaces === replaces);
        if (batch.length > 0) uploadBatch(gpu, column, batch, replaces);
      }
    }
  }
  editsOf(world).clear();
}

function uploadBatch(gpu: Gpu, column: Column, batch: [slot: number, Edit][], replaces: boolean): void {
  const slice = recorderOf(gpu).arena.allocate(batch.length * widthOf(column.type));
  const transit = slice.views[scalarOf(column.type)];
  for (const [item, [, { values }]] of batch.entries()) {
    for (const [field, value] of values.entries()) transit[slice.start + field * batch.length + item] = value;
  }
  unpack(gpu, column, sendRoute(gpu, looseRoute(batch.map(([slot]) => slot))), slice, replaces ? 'replace' : 'add');
}
