import {
  type AttributeType,
  type Column,
  checkAttributeName,
  checkEntries,
  checkType,
  type Population,
  statePer,
} from '@tessera-ecs/core/internal';
import { keepColumn } from '../../columns/private.ts';
import type { Owner } from '../../device/owned.ts';
import { findAssignments } from '../../wgsl/assignments.ts';
import { fieldsUsed } from '../../wgsl/usage.ts';
import { type Context, columnsByField } from '../code/context.ts';
import type { Resource, ResourceKind } from './resource.ts';
import { keepField } from './writes.ts';

export type StateTypes = ReadonlyMap<string, AttributeType>;

export const describeState = (owner: string, given: Record<string, AttributeType> | undefined): StateTypes =>
  new Map(
    checkEntries(`${owner}: state`, given).map(([name, type]) => {
      checkAttributeName(`${owner}: state`, name);
      return [name, checkType(`${owner}: the type of the state "${name}"`, type)];
    }),
  );

/** By name and type, so that the values outlive `replaceStage`. */
const columnsOf = statePer((_: Owner) => statePer((_: Population) => new Map<string, Column>()));

function columnFor(owner: Owner, population: Population, name: string, type: AttributeType): Column {
  const columns = columnsOf(owner)(population);
  const column = columns.get(`${name} ${type}`) ?? { label: `the state "${name}" of ${population.label}`, type };
  columns.set(`${name} ${type}`, column);
  return column;
}

/** Fields of `me` that a stage keeps for itself, and those that a group keeps for every set that its stages use. */
export const state: ResourceKind<Resource & { types: StateTypes }> = {
  options: ['state'],
  describe({ label, owner, scopes, domain }, given, old) {
    const types = old && given.state === undefined ? old.types : describeState(label, given.state);
    const own = domain.population;
    const declared = [...scopes.map((scope) => [scope, scope.state] as const), [owner, types] as const].flatMap(
      ([holder, fields]) => [...fields].map(([name, type]) => ({ holder, name, type })),
    );
    const clash = declared.find(({ name }) => own?.attributes.has(name));
    if (clash) throw new Error(`${label}: the state "${clash.name}" is an attribute of ${own?.label} too. Rename it.`);
    if (!own || declared.length === 0) return { types };

    return {
      types,
      plan(context) {
        const handedOut = new Map<Column, [Population, Owner]>();
        context.moreFields.push((population) =>
          declared
            .filter(({ holder }) => holder !== owner || population === own)
            .map(({ holder, name, type }) => {
              const column = columnFor(holder, population, name, type);
              handedOut.set(column, [population, holder]);
              return [name, column];
            }),
        );
        for (const [name, column] of columnsByField(context, own)) {
          if (handedOut.has(column) && mayChange(context, name)) keepField(context, name, column);
        }
        context.before.push(({ gpu }) => {
          for (const [column, [population, holder]] of handedOut) keepColumn(gpu, population, column, holder);
        });
      },
    };
  },
};

/** A pointer, or `me` as a whole, can change a field without an assignment to it. */
const mayChange = ({ snippets }: Context, name: string): boolean =>
  snippets.some(
    (snippet) =>
      fieldsUsed(snippet.tokens, 'me').escapes ||
      new RegExp(String.raw`(?<!&)&[\s(]*me\s*\.\s*${name}\b`).test(snippet.text) ||
      findAssignments(snippet, 'me').some(({ field }) => field.text === name),
  );
