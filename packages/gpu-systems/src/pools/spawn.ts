import {
  type AttributeType,
  attributeOf,
  type Column,
  checkEntries,
  fitsFloat,
  type Particles,
  scalarOf,
  type Transit,
  widthOf,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { readColumn, strideOf, writeColumn } from '../columns/column-buffer.ts';
import { enrol, nextLitter } from '../columns/litter.ts';
import { membershipOf } from '../columns/membership.ts';
import type { Gpu } from '../device/gpu.ts';
import { dispatch } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { type Pool, poolOf } from './pool.ts';
import { SPAWN_UNIFORMS, spawnKernel } from './spawn.wgsl.ts';

/**
 * Adds particles to a pool at the start of the next frame. Each array is flat, as in `[x, y, z, x, y, z, …]`, and
 * is copied at the call. Attributes that are left out start at zero.
 */
export function spawnParticles<Name extends string>(
  world: World,
  particles: Particles<Name>,
  values: Partial<Record<NoInfer<Name>, ArrayLike<number>>>,
): void {
  const pool = poolOf('spawnParticles: the pool', world, particles);
  const given = new Map<Column, Transit>();
  let count: number | undefined;
  for (const [name, numbers] of checkEntries('spawnParticles: values', values as Record<string, ArrayLike<number>>)) {
    const { column } = attributeOf('spawnParticles', pool, name);
    const width = widthOf(column.type);
    if (!isFlat(numbers)) {
      throw new Error(
        `spawnParticles: "${name}" is no flat array of numbers. Give ${width} for each particle, one after another.`,
      );
    }
    count ??= Math.ceil(numbers.length / width);
    if (numbers.length !== count * width) {
      throw new Error(
        `spawnParticles: "${name}" has ${numbers.length} numbers. Give ${count * width}: a ${column.type} for each of ${count} particles.`,
      );
    }
    const copy = new { f: Float32Array, u: Uint32Array, i: Int32Array }[scalarOf(column.type)](numbers);
    if (copy.constructor !== numbers.constructor) checkRange(name, column.type, numbers);
    given.set(column, copy);
  }
  if (count === undefined) throw new Error('spawnParticles got no values. Give an array for at least one attribute.');
  if (count > 0) pool.orders.add(count, false, () => (gpu) => spawn(gpu, pool, count, given));
}

const isFlat = (numbers: ArrayLike<unknown>): boolean =>
  typeof numbers === 'object' &&
  numbers !== null &&
  Number.isInteger(numbers.length) &&
  numbers.length >= 0 &&
  numbers.length < 2 ** 31 &&
  (ArrayBuffer.isView(numbers)
    ? typeof (numbers[0] ?? 0) === 'number'
    : Array.prototype.every.call(numbers, isNumeric));

const isNumeric = (item: unknown): boolean => typeof item === 'number' || typeof item === 'boolean';

/** A number that its type cannot hold would arrive as another. NaN and the infinities arrive as they are. */
function checkRange(name: string, type: AttributeType, numbers: ArrayLike<number>): void {
  const isFloat = scalarOf(type) === 'f';
  for (let k = 0; k < numbers.length; k++) {
    const value = numbers[k];
    if (isFloat ? Number.isFinite(value) && !fitsFloat(value) : Math.abs(value) >= 2 ** 32) {
      throw new Error(`spawnParticles: "${name}" has ${value} at ${k}, which its ${type} cannot hold. Give less.`);
    }
  }
}

function spawn(gpu: Gpu, pool: Pool, count: number, given: Map<Column, Transit>): void {
  const recorder = recorderOf(gpu);
  const litter = nextLitter(gpu, pool, count);
  const threads = litter.most;
  for (const column of [pool.entityColumn, ...[...pool.attributes.values()].map((attribute) => attribute.column)]) {
    const numbers = given.get(column)?.subarray(0, threads * widthOf(column.type)) ?? [];
    const { buffer, views, start } = recorder.arena.allocate(numbers.length);
    views[scalarOf(column.type)].set(numbers, start);
    const kernel = spawnKernel(
      gpu,
      strideOf(column.type),
      column === pool.entityColumn ? 'ids' : numbers.length / threads,
    );
    const resources = [
      membershipOf(gpu, pool).headcount,
      readColumn(gpu, pool.memberColumn),
      buffer,
      writeColumn(gpu, column),
    ];
    dispatch(
      gpu,
      kernel,
      threads,
      [litter.uniforms, recorder.uniforms(SPAWN_UNIFORMS, { valuesStart: start })],
      resources,
    );
  }
  enrol(gpu, litter);
}
