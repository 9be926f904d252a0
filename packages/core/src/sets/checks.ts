import type { World } from 'bitecs';
import type { AttributeType } from '../attributes/types.ts';
import { contextOf } from '../world/bitecs.ts';
import {
  checkChoice,
  checkName,
  checkNumber,
  checkOptions,
  checkVector,
  listNearest,
  type NumberRule,
  show,
} from '../world/checks.ts';
import { type Particles, populationOf } from './population.ts';

/** Each throws an error that names the caller, the thing and the fix, or returns what it was given. */
export interface Checks {
  /** Refuses an object with a key that is not `known`, and suggests the nearest. */
  options(given: object, known: readonly string[]): void;
  /** A number that obeys a rule. */
  number(name: string, value: unknown, rule: NumberRule): number;
  /** So many numbers, of which it returns a copy. */
  vector(name: string, value: unknown, length: number, rule?: NumberRule): number[];
  /** One of some strings. */
  choice<Choice extends string>(name: string, value: unknown, choices: readonly Choice[]): Choice;
  /** The type of an attribute that some particles of this world have to have, as one of `types` if any are given. */
  attribute(particles: Particles, name: string, ...types: AttributeType[]): AttributeType;
}

/** The checks that Tessera gives its own options, for a function of yours that adds stages. `caller` is its name. */
export function createChecks(world: World, caller: string): Checks {
  contextOf(world);
  checkName('createChecks', caller);
  return {
    options: (given, known) => checkOptions(caller, given, known),
    number: (name, value, rule) => checkNumber(`${caller}: ${name}`, value, rule),
    vector: (name, value, length, rule) => checkVector(`${caller}: ${name}`, value, length, rule),
    choice: (name, value, choices) => checkChoice(`${caller}: ${name}`, value, choices),
    attribute(particles, name, ...types) {
      const { label, attributes } = populationOf(`${caller}: particles`, particles, world);
      const type = attributes.get(name)?.column.type;
      if (type && (types.length === 0 || types.includes(type))) return type;
      const wanted = `${caller} needs ${types.join(' or ') || 'an attribute'} ${show(name)}`;
      if (type) throw new Error(`${wanted}, and that of ${label} is ${type}. Change its type.`);
      const others = listNearest(name, attributes.keys());
      throw new Error(`${wanted}, and ${label} has only ${others}. Add it to the attributes.`);
    },
  };
}
