import { type AttributeType, scalarOf } from '@tessera-ecs/core/internal';
import { storedType, strideOf } from '../columns/column-buffer.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachGroup, WORKGROUP_SIZE } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

/** The members that one workgroup totals. So many halves of a 32-bit number cannot overflow their sum. */
export const SHARE = 16384;

/** In words: the count, then the low and high halves of the sum, the least and the greatest, each as four. */
export const PARTIAL = { count: 0, low: 4, high: 8, least: 12, greatest: 16, words: 20 };

export const TOTALS_UNIFORMS = /* @__PURE__ */ defineStruct({ firstPartial: 'u32' });

export const totalsKernel = /* @__PURE__ */ defineKernel((type: AttributeType) => {
  const vector = `vec4${scalarOf(type)}`;
  const widened = strideOf(type) === 2 ? 'value.xyxy' : `${vector}(value)`;
  const halves = scalarOf(type) === 'f' ? `four, ${vector}()` : `four & ${vector}(0xffff), four >> vec4u(16u)`;
  return {
    label: `total ${type}`,
    uniforms: { totals: TOTALS_UNIFORMS },
    bindings: {
      headcount: HEADCOUNT,
      members: ['read', 'array<u32>'],
      column: ['read', `array<${storedType(type)}>`],
      partials: ['read_write', 'array<Partial>'],
    },
    code: /* wgsl */ `${HEADCOUNT_STRUCT}
struct Total { low: ${vector}, high: ${vector}, least: ${vector}, greatest: ${vector} }
struct Partial { count: u32, total: Total }

var<workgroup> gathered: array<Total, ${WORKGROUP_SIZE / 2}>;

fn single(index: u32) -> Total {
  let value = column[members[index]];
  let four = ${widened};
  return Total(${halves}, four, four);
}

fn merge(a: Total, b: Total) -> Total {
  return Total(a.low + b.low, a.high + b.high, min(a.least, b.least), max(a.greatest, b.greatest));
}
${eachGroup(/* wgsl */ `
  let first = group * ${SHARE}u;
  let count = min(headcount.count - min(headcount.count, first), ${SHARE}u);
  var total: Total;
  if (thread < count) { total = single(first + thread); }
  for (var k = thread + ${WORKGROUP_SIZE}u; k < count; k += ${WORKGROUP_SIZE}u) { total = merge(total, single(first + k)); }

  for (var half = ${WORKGROUP_SIZE / 2}u; half > 0u; half /= 2u) {
    if (thread >= half && thread < half * 2u) { gathered[thread - half] = total; }
    workgroupBarrier();
    if (thread < half && thread + half < count) { total = merge(total, gathered[thread]); }
    workgroupBarrier();
  }
  // A group past the last share writes to the next column's partials, before that column does, or to none.
  let place = totals.firstPartial + group;
  if (thread == 0u && place < arrayLength(&partials)) { partials[place] = Partial(count, total); }`)}`,
  };
});
