// Columns that a stage or a group keeps for a population. They are zero at birth and on joining.

import type { Column, Population } from '@tessera-ecs/core/internal';
import type { Gpu } from '../device/gpu.ts';
import type { Owner } from '../device/owned.ts';
import { columnBytes, columnOf } from './column-buffer.ts';
import { membershipOf } from './membership.ts';

const fit = (gpu: Gpu, population: Population, column: Column): GPUBuffer =>
  columnOf(gpu, column).fit(columnBytes(column, population.slotCount));

/** Keeps a column until its owner or its population goes. A push of `follows` zeroes it too. */
export function keepColumn(gpu: Gpu, population: Population, column: Column, owner: Owner, follows?: Column): void {
  fit(gpu, population, column);
  const { privateColumns } = membershipOf(gpu, population);
  if (privateColumns.has(column)) return;
  privateColumns.set(column, follows);
  const free = (): void => {
    privateColumns.delete(column);
    columnOf(gpu, column).destroy();
    for (const { cleanups } of [owner, population]) cleanups.delete(free);
  };
  for (const { cleanups } of [owner, population]) cleanups.add(free);
}

/** All of them, or those that follow a column, with room for every slot. */
export function privateColumnsOf(gpu: Gpu, population: Population, follows?: Column): Column[] {
  const columns: Column[] = [];
  for (const [column, followed] of membershipOf(gpu, population).privateColumns) {
    if (follows && followed !== follows) continue;
    fit(gpu, population, column);
    columns.push(column);
  }
  return columns;
}
