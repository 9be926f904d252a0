import type { Column, Population } from '@tessera-ecs/core/internal';
import { recallColumns } from '../columns/loans.ts';
import { declareFields } from '../stages/code/context.ts';
import type { Resource } from '../stages/resources/resource.ts';
import { fieldName } from '../wgsl/names.ts';
import { SLOT_BITS, type StandIns } from './stand-ins.ts';

/** `sendStandIn`, `hasStandIn` and `myStandIn`, for a stage of one of the sets. */
export const standInResource = (standIns: StandIns, set: Population): Resource => ({
  prepare({ gpu }) {
    recallColumns(gpu);
    standIns.ready(gpu);
  },
  declare(context) {
    const { arrays, bindings, used } = context;
    const [sends, asks, reads] = ['sendStandIn', 'hasStandIn', 'myStandIn'].map((name) => used.has(name));
    if (!sends && !asks && !reads) return '';
    const { population } = standIns;
    const fields = [...population.attributes.values()];
    const slot = `(${bindings.value('firstStandIn', 'u32', () => standIns.firstSlotOf(set))} + tessera_slot)`;
    // A uniform, so that sets with the same attributes share a shader.
    const rank = bindings.value('standInsSet', 'u32', () => standIns.sets.indexOf(set) + 1);
    const id = `(${rank} << ${SLOT_BITS}u) | ${slot}`;
    const load = (column: Column, hint: string): string =>
      arrays.load({ kind: sends ? 'written' : 'read', population, column }, hint, slot);
    const store = (column: Column, hint: string, value: string): string =>
      arrays.store(population, column, hint, slot, value);
    const holder = (): string => load(population.entityColumn, 'entity');
    const send = (): string => /* wgsl */ `
fn sendStandIn(standIn: StandIn) {
  let id = ${id};
  if (${holder()} != 0u && ${holder()} != id) { return; }
  ${store(population.entityColumn, 'entity', 'id')}
  ${fields.map(({ name, column }) => store(column, name, `standIn.${fieldName(name)}`)).join('\n  ')}
}`;
    if (sends) context.after.push(({ gpu }) => standIns.list(gpu));
    return [
      declareFields(
        'StandIn',
        fields.map(({ name, column }) => [name, column.type]),
      ),
      sends ? send() : '',
      asks ? `fn hasStandIn() -> bool { return ${holder()} == (${id}); }` : '',
      reads
        ? `fn myStandIn() -> StandIn { return StandIn(${fields.map(({ name, column }) => load(column, name)).join(', ')}); }`
        : '',
    ].join('\n');
  },
});
