import {
  attributeOf,
  type Column,
  checkNumber,
  checkOptions,
  isGiven,
  type Particles,
  type Population,
  populationOf,
  show,
  statePer,
} from '@tessera-ecs/core/internal';
import { instanceIndex, int, select, uint } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { readColumn } from '../columns/column-buffer.ts';
import { findDrawn } from '../columns/drawn.ts';
import { COUNT_OFFSET } from '../columns/headcount.wgsl.ts';
import { membershipOf } from '../columns/membership.ts';
import { bufferReader } from './buffer-node.ts';
import { isNode } from './checks.ts';

/** Which particle to read. */
export interface ParticleAttributeOptions {
  /**
   * The `index` that stages know it by, as a number or a node such as `vertexIndex`. One that no particle has gives
   * zero. Default: the particle that a `createParticleMesh` is drawing.
   */
  index?: number | Node;
}

// One node for each buffer, so that a material binds it once however often it is named.
const readerOf = statePer((population: Population) =>
  statePer((column: Column) =>
    bufferReader(population.world, column.type, (gpu) => findDrawn(gpu, column)?.drawn ?? readColumn(gpu, column)),
  ),
);

const headcountOf = statePer((population: Population) =>
  bufferReader(population.world, 'u32', (gpu) => membershipOf(gpu, population).headcount),
);

/**
 * An attribute of the particle that a `createParticleMesh` is drawing or, with `index`, of any particle in any material.
 * `Type` is the TSL type that the attribute has, such as `'vec3'`.
 */
export function particleAttribute<Type extends string = 'float', Name extends string = string>(
  particles: Particles<Name>,
  name: NoInfer<Name>,
  options: ParticleAttributeOptions = {},
): Node<Type> {
  const population = populationOf('particleAttribute: particles', particles);
  const { column } = attributeOf('particleAttribute', population, name);
  checkOptions('particleAttribute', options, ['index']);
  const read = readerOf(population);
  const valueAt = (index: Node): Node => read(column)(read(population.memberColumn)(index));
  if (!isGiven(options.index)) return valueAt(instanceIndex) as Node<Type>;

  const index = indexOf(options.index);
  const count = headcountOf(population)(uint(COUNT_OFFSET / 4)) as Node<'uint'>;
  // Past the count lie the slots of the dead.
  return select(index.lessThan(count), valueAt(index), uint(0)) as Node<Type>;
}

/** By way of a signed number, so that a negative one is out of range and does not stop at 0. */
function indexOf(index: unknown): Node<'uint'> {
  if (isNode(index)) return int(index as Node<'int'>).toUint();
  if (typeof index === 'number') return uint(checkNumber('particleAttribute: index', index, 'whole', 2 ** 32 - 1));
  throw new Error(`particleAttribute: index is ${show(index)}. Give a whole number, or a node such as vertexIndex.`);
}
