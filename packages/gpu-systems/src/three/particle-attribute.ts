import {
  attributeOf,
  type Column,
  type Particles,
  type Population,
  populationOf,
  statePer,
} from '@tessera-ecs/core/internal';
import { instanceIndex } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { readColumn } from '../columns/column-buffer.ts';
import { bufferReader } from './buffer-node.ts';

// One node for each column, so that a material binds it once however often it is named.
const readerOf = statePer((population: Population) =>
  statePer((column: Column) => bufferReader(population.world, column.type, (gpu) => readColumn(gpu, column))),
);

/**
 * An attribute of the particle that is being drawn, for the material of a `createParticleMesh`.
 * `Type` is the TSL type that the attribute has, such as `'vec3'`.
 */
export function particleAttribute<Type extends string = 'float', Name extends string = string>(
  particles: Particles<Name>,
  name: NoInfer<Name>,
): Node<Type> {
  const population = populationOf('particleAttribute: particles', particles);
  const { column } = attributeOf('particleAttribute', population, name);
  const read = readerOf(population);
  return read(column)(read(population.memberColumn)(instanceIndex)) as Node<Type>;
}
