import type { Column, Population } from '@tessera-ecs/core/internal';
import { capitalize } from '../../wgsl/names.ts';
import { looseFields } from '../../wgsl/usage.ts';
import { snippetsOf } from '../recipe/recipe.ts';
import { type Context, columnsByField, declareFields } from './context.ts';

export const censusName = (read: string): string => `tessera_census_${read}`;

/** The attribute reader for one name in `reads`. `written` are the columns that the stage changes. */
export function declareReader(context: Context, name: string, population: Population, written: Column[]): string {
  const { arrays, used, recipe } = context;
  const [byIndex, byEntity, count, alias] = [
    `${name}ByIndex`,
    `${name}ByEntity`,
    `${name}Count`,
    `${capitalize(name)}Particle`,
  ];
  const counter = used.has(count) ? `fn ${count}() -> i32 { return i32(${censusName(name)}.count); }` : '';
  if (!used.has(byIndex) && !used.has(byEntity)) return counter;

  const load = (column: Column, hint: string, index: string): string =>
    arrays.load({ kind: written.includes(column) ? 'before' : 'read', population, column }, hint, index);
  const named = looseFields(snippetsOf(recipe));
  const fields = [...columnsByField(population)].filter(([field]) => named.includes(field));
  const type = `Tessera_Particle_${name}`;
  const missing = `var none: ${type}; ${named.includes('index') ? 'none.index = -1; ' : ''}return none;`;

  const indexLookup = () => /* wgsl */ `
fn ${byIndex}(index: i32) -> ${type} {
  if (u32(index) >= ${censusName(name)}.count) { ${missing} }
  return tessera_read_${name}(${load(population.memberColumn, 'members', 'u32(index)')});
}`;
  const entityLookup = () => /* wgsl */ `
fn ${byEntity}(entity: u32) -> ${type} {
  let slot = entity & ${population.slotMask >>> 0}u;
  if (entity == 0u || slot >= tessera_run.slots_${name} || ${load(population.entityColumn, 'entity', 'slot')} != entity) { ${missing} }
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
