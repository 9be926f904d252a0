import { typeOf } from '@tessera-ecs/core/internal';
import { CENSUS, CENSUS_STRUCT } from '../columns/census.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { BATCH_FIELDS } from './batch.wgsl.ts';

export const SPAWN_UNIFORMS = /* @__PURE__ */ defineStruct({ ...BATCH_FIELDS, valuesStart: 'u32' });

/** Fills one column for a batch: from `width` numbers for each particle, or with ids. What is not given is zero. */
export const spawnKernel = /* @__PURE__ */ defineKernel((stride: number, width: number | 'ids') => {
  const field = (k: number): string =>
    width === 'ids' ? 'batch.serial | slot' : k < width ? `values[batch.valuesStart + i * ${width}u + ${k}u]` : '0u';
  return {
    label: 'spawn',
    uniforms: { batch: SPAWN_UNIFORMS },
    bindings: {
      census: CENSUS,
      members: ['read', 'array<u32>'],
      values: ['read', 'array<u32>'],
      column: ['read_write', `array<${typeOf('u', stride)}>`],
    },
    code:
      CENSUS_STRUCT +
      eachThread(/* wgsl */ `
  if (i >= min(batch.count, batch.capacity - census.count)) { return; }
  let slot = members[census.count + i];
  column[slot] = ${typeOf('u', stride)}(${Array.from({ length: stride }, (_, k) => field(k)).join(', ')});`),
  };
});
