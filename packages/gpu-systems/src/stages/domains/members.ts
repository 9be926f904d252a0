import type { Column, Population } from '@tessera-ecs/core/internal';
import { HEADCOUNT, HEADCOUNT_BYTES } from '../../columns/headcount.wgsl.ts';
import { membershipOf } from '../../columns/membership.ts';
import { createBuffer, USAGE } from '../../device/buffers.ts';
import type { Gpu } from '../../device/gpu.ts';
import { recorderOf } from '../../device/recorder.ts';
import { fieldName } from '../../wgsl/names.ts';
import { positionFromEntry } from '../code/context.ts';
import type { Batch, Domain } from './domain.ts';

interface Members extends Batch {
  headcount: GPUBuffer;
}

/** The members of a set or a pool, or a grid's cells. */
export const membersDomain = (population: Population): Domain => ({
  population,
  cannotKill: {
    set: `${population.label} holds entities, which the game removes. Send it an event, or use a pool.`,
    cells: `${population.label} last as long as their grid's cells. Use a pool.`,
    standIns: `${population.label} last for a step. Kill the particle that one stands in for.`,
    points: `${population.label} last as long as their entities. Remove the entity.`,
    pool: undefined,
  }[population.kind],

  declare(context, fields) {
    const { arrays, bindings, written, borrowed } = context;
    bindings.bind('tessera_headcount', HEADCOUNT, ({ batch }) => (batch as Members).headcount);
    // In the table's order, the threads of a workgroup search the same rows.
    const isSorted = (borrowed ?? arrays.find({ kind: 'starts', population })) !== undefined;
    const load = (field: string, column: Column): string => {
      if (!isSorted && column === population.indexColumn) return 'i32(i)';
      const onLoan = borrowed?.own(column);
      if (onLoan) return onLoan;
      const snapshot = { kind: 'snapshot', population, column } as const;
      if (arrays.find(snapshot)) return arrays.load(snapshot, field, 'i');
      const direct = { kind: written.has(column) ? 'written' : 'read', population, column } as const;
      return (isSorted && positionFromEntry(field, column, 'entry')) || arrays.load(direct, field, 'tessera_slot');
    };
    const findSlot = isSorted
      ? `let entry = ${arrays.load({ kind: 'entries', population }, 'table', 'i')};\ntessera_slot = entry.w;`
      : `tessera_slot = ${arrays.load({ kind: 'read', population, column: population.memberColumn }, 'members', 'i')};`;
    return {
      enter: [
        'if (i >= tessera_headcount.count) { return; }',
        findSlot,
        ...(context.needsEntity ? [`tessera_entity = ${load('entity', population.entityColumn)};`] : []),
        ...fields.map(([field, column]) => `me.${fieldName(field)} = ${load(field, column)};`),
      ],
    };
  },
});

/** Runs some work for a population's members. A batch that can be closed has a copy of their count. */
export function withMembers(gpu: Gpu, population: Population, canClose: boolean, work: (batch: Members) => void): void {
  const { headcount, bound: threads } = membershipOf(gpu, population);
  if (canClose) {
    const recorder = recorderOf(gpu);
    const copy = createBuffer(gpu, 'the count for replaced code', HEADCOUNT_BYTES, USAGE.uniform | USAGE.copyTarget);
    try {
      recorder.copy(headcount, 0, copy, 0, HEADCOUNT_BYTES);
      work({ threads, headcount: copy, close: () => recorder.clear(copy) });
    } finally {
      recorder.retire(copy);
    }
  } else {
    work({ threads, headcount });
  }
}
