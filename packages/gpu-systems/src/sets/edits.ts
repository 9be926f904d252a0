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
export function uploadEdits(gpu: Gpu): void {
  const { world } = gpu;
  for (const [column, edits] of editsOf(world)) {
    const simulators = simulatorsOf(world, column);
    const current = [...edits].filter(
      ([slot, { madeAt }]) =>
        !lifetimesOf(world).diedSince(slot, madeAt) && simulators.some((set) => set.members.bits.has(slot)),
    );
    for (const replaces of [true, false]) {
      const batch = current.filter(([, edit]) => edit.replaces === replaces);
      if (batch.length > 0) uploadBatch(gpu, column, batch, replaces);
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
