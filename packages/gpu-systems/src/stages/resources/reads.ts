import {
  type Column,
  checkEntries,
  checkIdentifier,
  isGiven,
  type Population,
  populationOf,
} from '@tessera-ecs/core/internal';
import { HEADCOUNT } from '../../columns/headcount.wgsl.ts';
import { membershipOf } from '../../columns/membership.ts';
import { capitalize } from '../../wgsl/names.ts';
import { looseFields } from '../../wgsl/usage.ts';
import { type Context, columnsByField, declareFields } from '../code/context.ts';
import type { ResourceKind } from './resource.ts';

/** Sets to look particles up in, by name. */
export const reads: ResourceKind = {
  options: ['reads'],
  describe({ label, world }, given, old) {
    if (old && !isGiven(given.reads)) return old;
    const sets = checkEntries(`${label}: reads`, given.reads || {}).map(([name, particles]) => {
      checkIdentifier(`${label}: a set in \`reads\``, name);
      return [name, populationOf(`${label}: reads.${name}`, particles, world)] as const;
    });
    return {
      needs: sets.map(([, set]) => set),
      declare: (context) => sets.map(([name, set]) => declareReader(context, name, set)).join('\n'),
    };
  },
};

function declareReader(context: Context, name: string, population: Population): string {
  const { arrays, bindings, used, written, snippets } = context;
  const headcount = `tessera_headcount_${name}`;
  bindings.bind(
    headcount,
    HEADCOUNT,
    ({ gpu }) => membershipOf(gpu, population).headcount,
    '`reads` and uniform inputs',
  );
  const [byIndex, byEntity, count, alias] = [
    `${name}ByIndex`,
    `${name}ByEntity`,
    `${name}Count`,
    `${capitalize(name)}Particle`,
  ];
  const counter = used.has(count) ? `fn ${count}() -> i32 { return i32(${headcount}.count); }` : '';
  if (!used.has(byIndex) && !used.has(byEntity)) return counter;

  const load = (column: Column, hint: string, index: string): string =>
    arrays.load({ kind: written.has(column) ? 'before' : 'read', population, column }, hint, index);
  const named = looseFields(snippets);
  const fields = [...columnsByField(context, population)].filter(([field]) => named.includes(field));
  const type = `Tessera_Particle_${name}`;
  const missing = `var none = ${type}(); ${named.includes('index') ? 'none.index = -1; ' : ''}return none;`;

  const indexLookup = () => /* wgsl */ `
fn ${byIndex}(index: i32) -> ${type} {
  if (u32(index) >= ${headcount}.count) { ${missing} }
  return tessera_read_${name}(${load(population.memberColumn, 'members', 'u32(index)')});
}`;
  const entityLookup = () => /* wgsl */ `
fn ${byEntity}(entity: u32) -> ${type} {
  let slot = entity & ${population.slotMask >>> 0}u;
  if (entity == 0u || slot >= ${bindings.value(`slots_${name}`, 'u32', () => population.slotCount)} || ${load(population.entityColumn, 'entity', 'slot')} != entity) { ${missing} }
  return tessera_read_${name}(slot);
}`;
  return /* wgsl */ `
${declareFields(type, [['valid', 'bool'], ...fields.map(([field, column]): [string, string] => [field, column.type])])}
${used.has(alias) ? `alias ${alias} = ${type};` : ''}
fn tessera_read_${name}(slot: u32) -> ${type} {
  return ${type}(${['true', ...fields.map(([field, column]) => load(column, field, 'slot'))].join(', ')});
}
${counter}${used.has(byIndex) ? indexLookup() : ''}${used.has(byEntity) ? entityLookup() : ''}`;
}
