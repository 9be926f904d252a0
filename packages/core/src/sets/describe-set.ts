import type { World } from 'bitecs';
import { type Column, shareArrays } from '../attributes/column.ts';
import { type ComponentDeclaration, checkAttributeName, declareColumn } from '../attributes/declare.ts';
import type { AttributeType } from '../attributes/types.ts';
import { slotMask } from '../world/bitecs.ts';
import { checkEntries, checkList, checkNumber, checkOptions, isGiven } from '../world/checks.ts';
import { type EntitySet, setsOf } from './entity-set.ts';
import { lifetimesOf } from './lifetimes.ts';
import { Members } from './members.ts';
import {
  type Attribute,
  attributeOf,
  describePopulation,
  type Population,
  populationName,
  registerPopulation,
} from './population.ts';
import { shareColumns, sharedColumn } from './sharing.ts';
import { SlotList } from './slot-set.ts';
import { findChanges } from './sync.ts';
import { parseTerms } from './terms.ts';
import { watchEntities } from './watch.ts';

/** Which entities are in a set, and who owns each of their attributes. */
export interface ParticlesOptions<Simulated extends string = string, Mirrored extends string = string> {
  /** What errors call the set. */
  name?: string;
  /** Attributes that stages own. A type alone, such as `'f32'`, lives only on the GPU and starts at zero. */
  simulate?: Record<Simulated, ComponentDeclaration | AttributeType>;
  /** Attributes that the game owns. They are copied to the GPU every frame. */
  mirror?: Record<Mirrored, ComponentDeclaration>;
  /** Mirrored attributes that are copied only when an entity joins, and after `markChanged`. */
  mirrorWhenMarked?: readonly NoInfer<Mirrored>[];
  /** Simulated attributes that land in their components, a frame or two after the stages ran. */
  readBack?: readonly NoInfer<Simulated>[];
  /** Reads back only every n-th frame. Default: 1. */
  readBackEvery?: number;
  /** Further terms of a bitecs query, such as `[Tag, Not(Dead)]`. */
  with?: readonly object[];
}

const OPTIONS = ['name', 'simulate', 'mirror', 'mirrorWhenMarked', 'readBack', 'readBackEvery', 'with'];

export function describeSet(world: World, options: ParticlesOptions): EntitySet {
  checkOptions('createParticles', options, OPTIONS);
  const name = populationName('createParticles', world, 'set', options.name);
  const attributes = declareAttributes(world, `set "${name}"`, options);
  const population = describePopulation(world, 'set', name, attributes, slotMask(world));
  const components = new Set(attributes.flatMap(({ column }) => (column.component ? [column.component] : [])));
  const terms = [...components, ...checkList('createParticles: with', options.with)];
  const set: EntitySet = {
    ...population,
    terms: parseTerms(`Set "${name}": \`with\``, terms),
    members: new Members(),
    pending: new SlotList(),
    pendingIds: new Int32Array(0),
    interrupted: new SlotList(),
    syncedAt: lifetimesOf(world).removals,
    readBack: simulatedColumns('createParticles: readBack', population, options.readBack ?? []),
    readBackEvery: checkNumber('createParticles: readBackEvery', options.readBackEvery ?? 1, 'count'),
    marked: mirroredColumns('createParticles: mirrorWhenMarked', population, options.mirrorWhenMarked ?? []),
  };

  if (set.terms.all.length + set.terms.any.length === 0) {
    throw new Error(
      `Set "${name}" names no component that its entities have. Declare one, add a tag to \`with\`, or use createPool.`,
    );
  }
  watchEntities(set);
  try {
    findChanges(set);
  } catch (error) {
    for (const stopWatching of set.cleanups) stopWatching();
    throw error;
  }
  const sets = setsOf(world);
  sets.push(set);
  shareColumns(set);
  set.cleanups.add(() => sets.splice(sets.indexOf(set), 1));
  registerPopulation(set);
  return set;
}

function declareAttributes(world: World, label: string, { simulate = {}, mirror = {} }: ParticlesOptions): Attribute[] {
  const attributes: Attribute[] = [];
  for (const [declarations, simulated] of [
    [simulate, true],
    [mirror, false],
  ] as const) {
    for (const [name, declaration] of checkEntries(
      `createParticles: ${simulated ? 'simulate' : 'mirror'}`,
      declarations,
    )) {
      checkAttributeName('createParticles', name);
      const column = declareColumn(`attribute "${name}" of ${label}`, declaration);
      if (!simulated && !column.component) {
        throw new Error(
          `The ${column.label} is mirrored, and has no component to copy. Give one, or move it to \`simulate\`.`,
        );
      }
      const twin = attributes.find((other) => other.name === name || shareArrays(other.column, column));
      if (twin) throw new Error(`The ${column.label} repeats "${twin.name}". Declare each name and each array once.`);
      attributes.push({ name, column: sharedColumn(world, column), simulated });
    }
  }
  return attributes;
}

/** The named columns, which stages have to own and which need a component. Without names: all such. */
export function simulatedColumns(what: string, set: Population, names?: readonly string[]): Column[] {
  if (!isGiven(names))
    return [...set.attributes.values()].flatMap(({ column, simulated }) =>
      simulated && column.component ? [column] : [],
    );
  return [...new Set(checkList(what, names))].map((name) => {
    const { column, simulated } = attributeOf(what, set, name);
    if (!simulated)
      throw new Error(`${what} names "${name}", which the game owns. Take it out, or move it to \`simulate\`.`);
    if (!column.component)
      throw new Error(`${what} names "${name}", which lives on the GPU alone. Declare it with a component.`);
    return column;
  });
}

export function mirroredColumns(what: string, set: Population, names: readonly string[]): Column[] {
  return checkList(what, names).map((name) => {
    const { column, simulated } = attributeOf(what, set, name);
    if (simulated)
      throw new Error(`${what} names "${name}", which stages own. Move it to \`mirror\`, or use pushAttributes.`);
    return column;
  });
}
