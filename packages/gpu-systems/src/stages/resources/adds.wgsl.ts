// WGSL has no atomic floats, and their sums would depend on the order. So a float's sum is a fixed-point number in two
// words: the fraction, and then the whole part with the sign.

import { type AttributeType, scalarOf, typeOf, widthOf } from '@tessera-ecs/core/internal';
import { strideOf } from '../../columns/column-buffer.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../../device/kernel.ts';
import { defineStruct } from '../../device/layout.ts';

export const sumWords = (type: AttributeType): number => widthOf(type) * (scalarOf(type) === 'f' ? 2 : 1);

const NEGATE = /* wgsl */ `
fn tessera_negate(fixed: vec2u) -> vec2u { return vec2u(0u - fixed.x, ~fixed.y + u32(fixed.x == 0u)); }`;

export const ADD_FLOAT = /* wgsl */ `${NEGATE}

fn tessera_addFloat(at: u32, value: f32) {
  let bits = bitcast<u32>(value) & 0x7fffffffu;
  // Zero adds nothing, and neither does NaN.
  if (bits == 0u || bits > 0x7f800000u) { return; }
  let size = bitcast<f32>(min(bits, 0x4effffffu));
  var fixed = vec2u(u32(round(fract(size) * 4294967296.0)), u32(size));
  if (value < 0.0) { fixed = tessera_negate(fixed); }
  let before = atomicAdd(&tessera_sums[at], fixed.x);
  let whole = fixed.y + u32(before + fixed.x < before);
  if (whole != 0u) { atomicAdd(&tessera_sums[at + 1u], whole); }
}`;

export const SUMS_UNIFORMS = /* @__PURE__ */ defineStruct({ start: 'u32' });

const TAKE = /* wgsl */ `${NEGATE}

fn take(at: u32) -> u32 {
  let sum = sums[at];
  if (sum != 0u) { sums[at] = 0u; }
  return sum;
}

fn takeFloat(at: u32) -> f32 {
  let fixed = vec2u(take(at), take(at + 1u));
  let isNegative = fixed.y >= 0x80000000u;
  let size = vec2f(select(fixed, tessera_negate(fixed), isNegative));
  return (size.y + size.x / 4294967296.0) * select(1.0, -1.0, isNegative);
}`;

/** Adds each member's sum to its value, and leaves the sums at zero for the next run. */
export const addSumsKernel = /* @__PURE__ */ defineKernel((type: AttributeType) => {
  const isFloat = scalarOf(type) === 'f';
  const stored = typeOf(isFloat ? 'f' : 'u', strideOf(type));
  const fields = Array.from({ length: strideOf(type) }, (_, field) => {
    if (field >= widthOf(type)) return '0';
    return isFloat ? `takeFloat(at + ${2 * field}u)` : `take(at + ${field}u)`;
  });
  return {
    label: `add sums to ${type}`,
    uniforms: { region: SUMS_UNIFORMS },
    bindings: {
      headcount: HEADCOUNT,
      members: ['read', 'array<u32>'],
      sums: ['read_write', 'array<u32>'],
      column: ['read_write', `array<${stored}>`],
    },
    code:
      HEADCOUNT_STRUCT +
      TAKE +
      eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  let slot = members[i];
  let at = region.start + slot * ${sumWords(type)}u;
  let sum = ${stored}(${fields.join(', ')});
  if (${fields.length > 1 ? `any(sum != ${stored}())` : 'sum != 0'}) { column[slot] += sum; }`),
  };
});
