import type { AttributeType } from '@tessera-ecs/core/internal';
import type { Binding } from '../device/kernel.ts';

/** After the grid's own buckets come those of the particles left out, so that every member has a place. */
export const LEFT_OUT = { overflow: 0, outside: 1, invalid: 2, end: 3 };

export const leftOutBucket = (reason: keyof typeof LEFT_OUT): string => `(tessera_grid.buckets + ${LEFT_OUT[reason]}u)`;

/** A table's entry is a position's bits and a slot, so one load gives a search all that it needs. */
export const ENTRIES = 'array<vec4u>';

export const positionsBinding = (type: AttributeType): Binding => [
  'read',
  type === 'vec2f' ? 'array<vec2u>' : 'array<vec4u>',
];

export const positionBits = (type: AttributeType): string =>
  type === 'vec2f' ? 'vec3u(positions[slot], 0u)' : 'positions[slot].xyz';
