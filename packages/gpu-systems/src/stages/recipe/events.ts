import {
  type AttributeType,
  checkIdentifier,
  checkNumber,
  checkOptions,
  checkType,
  type Population,
  populationOf,
  widthOf,
} from '@tessera-ecs/core/internal';
import type { EventOptions } from '../options.ts';

/** On the GPU, a buffer of events is a count followed by records of these words. `moment` is one of `Lifetimes`. */
export const RECORD = { entity: 0, other: 1, moment: 2, values: 3 };

export interface EventType {
  name: string;
  /** As in `event "hit" of stage "sparks"`. */
  label: string;
  own: Population;
  other?: Population;
  values: [name: string, type: AttributeType][];
  capacity: number;
  /** The words of one record. */
  words: number;
  readonly cleanups: Set<() => void>;
}

export function describeEvent(stage: string, own: Population, name: string, options: EventOptions): EventType {
  const what = `Stage "${stage}": the event "${name}"`;
  checkIdentifier(`Stage "${stage}": an event`, name);
  checkOptions(what, options, ['other', 'values', 'capacity']);
  const values = Object.entries(options.values ?? {});
  for (const [field, type] of values) {
    if (field === 'entity' || field === 'other')
      throw new Error(`${what} has a value named "${field}", as every event has. Rename it.`);
    checkType(`${what}: the type of "${field}"`, type);
  }
  return {
    name,
    label: `event "${name}" of stage "${stage}"`,
    own,
    other: options.other && populationOf(`${what}: other`, options.other, own.world),
    values,
    capacity: checkNumber(`${what}: capacity`, options.capacity ?? 4096, 'count'),
    words: values.reduce((sum, [, type]) => sum + widthOf(type), RECORD.values),
    cleanups: new Set(),
  };
}
