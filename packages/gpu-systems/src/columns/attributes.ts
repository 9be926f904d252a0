import {
  type Attribute,
  type AttributeType,
  checkAttributeName,
  checkEntries,
  checkType,
} from '@tessera-ecs/core/internal';

/** Attributes that live on the GPU alone. `holder` is as in `pool "sparks"`. */
export const declareOwnAttributes = (
  caller: string,
  holder: string,
  types: Record<string, AttributeType>,
): Attribute[] =>
  checkEntries(`${caller}: attributes`, types).map(([name, type]) => {
    checkAttributeName(caller, name);
    const label = `attribute "${name}" of ${holder}`;
    return { name, simulated: true, column: { label, type: checkType(`The type of ${label}`, type) } };
  });
