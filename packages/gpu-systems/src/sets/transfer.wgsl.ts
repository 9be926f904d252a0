import { type AttributeType, PAGE, scalarOf, typeOf, widthOf } from '@tessera-ecs/core/internal';
import { storedType, strideOf } from '../columns/column-buffer.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

/** The starts are in words, within the bound buffers. */
export const TRANSFER_UNIFORMS = /* @__PURE__ */ defineStruct({
  length: 'u32',
  pageCount: 'u32',
  routeStart: 'u32',
  valuesStart: 'u32',
});

const FIND_SLOT = /* wgsl */ `
  if (i >= transfer.length) { return; }
  var slot: u32;
  if (i < transfer.pageCount * ${PAGE}u) {
    let page = transfer.routeStart + i / ${PAGE}u * 2u;
    if ((route[page + 1u] & (1u << (i % ${PAGE}u))) == 0u) { return; }
    slot = route[page] * ${PAGE}u + i % ${PAGE}u;
  } else {
    slot = route[transfer.routeStart + transfer.pageCount * 2u + i - transfer.pageCount * ${PAGE}u];
  }`;

const inTransit = (field: number): string => `values[transfer.valuesStart + ${field}u * transfer.length + i]`;

/** Values move as bits, since a shader may do anything with a NaN. */
const bitsType = (type: AttributeType): string => typeOf('u', strideOf(type));

export type UnpackMode = 'replace' | 'add' | 'zero';

export const unpackKernel = /* @__PURE__ */ defineKernel((type: AttributeType, mode: UnpackMode) => {
  const fields = Array.from({ length: strideOf(type) }, (_, field) =>
    field < widthOf(type) ? inTransit(field) : '0u',
  );
  const bits = `${bitsType(type)}(${mode === 'zero' ? '' : fields.join(', ')})`;
  const addsFloats = mode === 'add' && scalarOf(type) === 'f';
  const element = addsFloats ? storedType(type) : bitsType(type);
  return {
    label: `unpack ${type}`,
    uniforms: { transfer: TRANSFER_UNIFORMS },
    bindings: {
      route: ['read', 'array<u32>'],
      values: ['read', 'array<u32>'],
      column: ['read_write', `array<${element}>`],
    },
    code: eachThread(`${FIND_SLOT}\n  column[slot] ${mode === 'add' ? '+=' : '='} bitcast<${element}>(${bits});`),
  };
});

export const packKernel = /* @__PURE__ */ defineKernel((type: AttributeType) => {
  const fields = widthOf(type) === 1 ? [''] : ['.x', '.y', '.z', '.w'].slice(0, widthOf(type));
  return {
    label: `pack ${type}`,
    uniforms: { transfer: TRANSFER_UNIFORMS },
    bindings: {
      route: ['read', 'array<u32>'],
      values: ['read_write', 'array<u32>'],
      column: ['read', `array<${bitsType(type)}>`],
    },
    code: eachThread(`${FIND_SLOT}
      let value = column[slot];
      ${fields.map((suffix, field) => `${inTransit(field)} = value${suffix};`).join('\n')}`),
  };
});
