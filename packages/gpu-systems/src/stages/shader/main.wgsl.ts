import type { Column } from '@tessera-ecs/core/internal';
import { eachThread } from '../../device/kernel.ts';
import { fieldName } from '../../wgsl/names.ts';
import { snippetsOf } from '../recipe/recipe.ts';
import {
  type Context,
  columnsByField,
  declareFields,
  fieldsTaken,
  positionFromEntry,
  refuseName,
  widen,
} from './context.ts';
import { declareRandom, usesRandom } from './random.wgsl.ts';
import { radiusName } from './search.wgsl.ts';

export function killsParticles(context: Context): boolean {
  const { population, birth } = context.recipe;
  if (birth) refuseName(context, 'kill', 'an emitter cannot kill. Do that in a stage.');
  if (population.kind === 'set') {
    refuseName(
      context,
      'kill',
      `${population.label} holds entities, which the game removes. Send it an event, or use a pool.`,
    );
  }
  return context.used.has('kill') && population.kind === 'pool' && !birth;
}

/** The fields of `me`: those that the code names, and those that the stage itself needs. */
function ownFields(context: Context, needsPosition: boolean): [string, Column][] {
  const { population, writes } = context.recipe;
  const columns = columnsByField(population);
  const needed = [
    ...snippetsOf(context.recipe).flatMap((snippet) =>
      fieldsTaken(context, snippet, snippet.tokens, 'me', [...columns.keys()], population.label),
    ),
    ...writes.map(({ name }) => name),
    ...(needsPosition ? ['position'] : []),
  ];
  return [...columns].filter(([field]) => needed.includes(field));
}

/** Statements that find the thread's particle and fill in `me`. */
function enterMember(context: Context, fields: [string, Column][], written: Column[], needsEntity: boolean): string[] {
  const { arrays, recipe } = context;
  const { population } = recipe;
  // In the table's order, the threads of a workgroup search the same rows.
  const isSorted = arrays.find({ kind: 'starts', population }) !== undefined;
  const load = (field: string, column: Column): string => {
    if (!isSorted && column === population.indexColumn) return 'i32(i)';
    if (arrays.find({ kind: 'snapshot', population, column }))
      return arrays.load({ kind: 'snapshot', population, column }, field, 'i');
    const direct = () =>
      arrays.load({ kind: written.includes(column) ? 'written' : 'read', population, column }, field, 'tessera_slot');
    return (isSorted && positionFromEntry(field, column, 'entry')) || direct();
  };
  return [
    'if (i >= tessera_census.count) { return; }',
    'tessera_thread = i;',
    ...(isSorted
      ? [`let entry = ${arrays.load({ kind: 'entries', population }, 'table', 'i')};`, 'tessera_slot = entry.w;']
      : [
          `tessera_slot = ${arrays.load({ kind: 'read', population, column: population.memberColumn }, 'members', 'i')};`,
        ]),
    ...(needsEntity ? [`tessera_entity = ${load('entity', population.entityColumn)};`] : []),
    ...fields.map(([field, column]) => `me.${fieldName(field)} = ${load(field, column)};`),
  ];
}

/** The free slots follow the members in the list, and a newborn starts as zeros. */
function enterNewborn({ arrays, recipe: { population } }: Context, fields: [string, Column][]): string[] {
  const start = { entity: 'tessera_entity', index: 'i32(tessera_census.count + i)' };
  const slot = arrays.load(
    { kind: 'read', population, column: population.memberColumn },
    'members',
    'tessera_census.count + i',
  );
  return [
    'if (!tessera_isBorn(i)) { return; }',
    `tessera_slot = ${slot};`,
    'tessera_entity = tessera_newEntity(tessera_slot);',
    arrays.store(population, population.entityColumn, 'entity', 'tessera_slot', 'tessera_entity'),
    ...Object.entries(start).flatMap(([name, value]) =>
      fields.some(([field]) => field === name) ? [`me.${name} = ${value};`] : [],
    ),
  ];
}

/** The entry point and the private variables. It comes last, since it uses whatever the searches have laid out. */
export function declareMain(context: Context, written: Column[]): string {
  const { arrays, recipe, used } = context;
  const { population, searches, writes, events, birth } = recipe;
  const needsPosition = searches.some((search) => !search.around);
  const fields = ownFields(context, needsPosition);
  const isRandom = usesRandom(used) || birth !== undefined;
  const kills = killsParticles(context);
  const store = (column: Column, field: string, value: string) =>
    arrays.store(population, column, field, 'tessera_slot', value);
  const statements = [
    ...(birth ? enterNewborn(context, fields) : enterMember(context, fields, written, isRandom || events.length > 0)),
    ...searches.map((search) => `${radiusName(search)} = tessera_run.radius_${search.name};`),
    ...(isRandom ? ['tessera_seed(tessera_entity);'] : []),
    ...(birth ? ['tessera_placeNewborn(i);'] : []),
    'tessera_body();',
    ...writes.map(({ name, column }) => store(column, name, `me.${fieldName(name)}`)),
    ...(kills ? [`if (tessera_isKilled) { ${store(population.entityColumn, 'entity', '0u')} }`] : []),
  ];
  return [
    // A struct cannot be empty.
    declareFields('Tessera_Me', [
      ...fields.map(([field, column]): [string, string] => [field, column.type]),
      ['tessera_spare', 'bool'],
    ]),
    'var<private> me: Tessera_Me;',
    ...['tessera_thread', 'tessera_slot', 'tessera_entity'].map((name) => `var<private> ${name}: u32;`),
    ...searches.map((search) => `var<private> ${radiusName(search)}: f32;`),
    needsPosition ? `fn tessera_myPoint() -> vec3f { return ${widen(population, 'me.position')}; }` : '',
    kills ? 'var<private> tessera_isKilled: bool;\nfn kill() { tessera_isKilled = true; }' : '',
    isRandom ? declareRandom(used) : '',
    birth?.code ?? '',
    eachThread(statements.join('\n  ')),
  ].join('\n');
}
