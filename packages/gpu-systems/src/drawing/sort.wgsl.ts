// Both sorts are stable and take all 32 bits of a key, so sprites at one depth keep their order from frame to frame.

import type { AttributeType } from '@tessera-ecs/core/internal';
import { storedType } from '../columns/column-buffer.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { SCAN_GROUP } from '../columns/scan.wgsl.ts';
import { type Binding, defineKernel, eachGroup, eachThread, WORKGROUP_SIZE } from '../device/kernel.ts';
import { CLOSE_LIST, LIST_HEAD, LIST_UNIFORMS } from './list.wgsl.ts';
import { asPoint } from './shown.ts';

/** As many keys as a workgroup's memory holds on default limits. */
export const FEW = 4096;

export const DIGIT_BITS = 8;
export const DIGITS = 2 ** DIGIT_BITS;

/** The words that have a bit for each thread. */
const MASK_WORDS = WORKGROUP_SIZE / 32;

const uniforms = { plan: LIST_UNIFORMS };

const keyBindings = (type: AttributeType): Record<string, Binding> => ({
  headcount: HEADCOUNT,
  members: ['read', 'array<u32>'],
  values: ['read', `array<${storedType(type)}>`],
  list: ['read_write', 'array<u32>'],
});

const keyOf = (type: AttributeType): string => /* wgsl */ `${CLOSE_LIST}
// A whole number that sorts as the float does, with -0 as 0.
fn keyOf(slot: u32) -> u32 {
  let bits = bitcast<u32>(dot(${asPoint(type, 'values[slot]')}, plan.weights));
  return select(bits | 0x80000000u, ~bits, bits > 0x80000000u);
}`;

/** Each particle counts those before it, four at a time. That is quadratic, and for a few cheaper than twelve dispatches. */
export const sortFewKernel = /* @__PURE__ */ defineKernel((type: AttributeType) => ({
  label: 'sort a few sprites',
  uniforms,
  bindings: keyBindings(type),
  code: `${keyOf(type)}\nvar<workgroup> keys: array<vec4u, ${FEW / 4}>;${eachThread(/* wgsl */ `
  let count = min(headcount.count, ${FEW}u);
  let fours = (count + 3u) / 4u;
  for (var k = thread; k < fours; k += ${WORKGROUP_SIZE}u) {
    let at = 4u * k + vec4u(0u, 1u, 2u, 3u);
    let own = min(at, vec4u(count - 1u));
    let four = vec4u(keyOf(members[own.x]), keyOf(members[own.y]), keyOf(members[own.z]), keyOf(members[own.w]));
    keys[k] = select(vec4u(0xffffffffu), four, at == own);
  }
  workgroupBarrier();
  closeList(i);
  if (i >= count) { return; }
  let key = vec4u(keys[i / 4u][i % 4u]);
  var before = vec4u();
  for (var k = 0u; k < fours; k++) {
    let others = keys[k];
    before += vec4u((others < key) | ((others == key) & (4u * k + vec4u(0u, 1u, 2u, 3u) < vec4u(i))));
  }
  list[${LIST_HEAD}u + dot(before, vec4u(1u))] = members[i];`)}`,
}));

const DIGIT_OF = `fn digitOf(key: u32) -> u32 { return (key >> plan.shift) & ${DIGITS - 1}u; }`;
const EACH_DIGIT = `for (var digit = thread; digit < ${DIGITS}u; digit += ${WORKGROUP_SIZE}u)`;

/** Counts each tile's digits. With a type it is the first round, which also makes the pairs of a key and a slot. */
export const tallyKernel = /* @__PURE__ */ defineKernel((type: AttributeType | false) => ({
  label: 'count the digits of a sort',
  uniforms,
  bindings: {
    ...(type ? keyBindings(type) : { headcount: HEADCOUNT }),
    pairs: [type ? 'read_write' : 'read', 'array<vec2u>'],
    counts: ['read_write', 'array<u32>'],
  },
  code: `${type ? keyOf(type) : HEADCOUNT_STRUCT}
${DIGIT_OF}
var<workgroup> tally: array<atomic<u32>, ${DIGITS}>;${eachGroup(/* wgsl */ `
  let end = min((group + 1u) * plan.tile, headcount.count);
  for (var i = group * plan.tile + thread; i < end; i += ${WORKGROUP_SIZE}u) {
    ${type ? 'let slot = members[i]; let key = keyOf(slot); pairs[i] = vec2u(key, slot);' : 'let key = pairs[i].x;'}
    atomicAdd(&tally[digitOf(key)], 1u);
  }
  workgroupBarrier();
  ${EACH_DIGIT} { counts[${DIGITS}u + digit * plan.tiles + group] = atomicLoad(&tally[digit]); }
  ${type ? `closeList(group * ${WORKGROUP_SIZE}u + thread);` : ''}`)}`,
}));

/** A workgroup for each digit sums its counts over the earlier tiles. The totals go before all the counts. */
export const sumTilesKernel = /* @__PURE__ */ defineKernel(() => ({
  label: 'sum the tiles of a sort',
  uniforms,
  bindings: { counts: ['read_write', 'array<u32>'] },
  code:
    SCAN_GROUP +
    eachGroup(/* wgsl */ `
  let row = ${DIGITS}u + group * plan.tiles;
  let share = (plan.tiles + ${WORKGROUP_SIZE - 1}u) / ${WORKGROUP_SIZE}u;
  let end = row + min((thread + 1u) * share, plan.tiles);
  var own = 0u;
  for (var at = row + thread * share; at < end; at++) { own += counts[at]; }
  let sum = scanGroup(thread, own);
  var before = sum.x;
  for (var at = row + thread * share; at < end; at++) {
    let count = counts[at];
    counts[at] = before;
    before += count;
  }
  if (thread == 0u) { counts[group] = sum.y; }`),
}));

/** Threads with the same digit find each other in a mask of bits, which gives their order without subgroups. */
export const dealKernel = /* @__PURE__ */ defineKernel((isLast: boolean) => ({
  label: 'deal a sort by digit',
  uniforms,
  bindings: {
    headcount: HEADCOUNT,
    pairs: ['read', 'array<vec2u>'],
    counts: ['read', 'array<u32>'],
    dealt: ['read_write', isLast ? 'array<u32>' : 'array<vec2u>'],
  },
  code: `${HEADCOUNT_STRUCT}${SCAN_GROUP}
${DIGIT_OF}
var<workgroup> starts: array<u32, ${DIGITS}>;
var<workgroup> masks: array<atomic<u32>, ${DIGITS * MASK_WORDS}>;${eachGroup(/* wgsl */ `
  let even = thread * 2u;
  let lower = scanGroup(thread, counts[even] + counts[even + 1u]).x;
  starts[even] = lower + counts[${DIGITS}u + even * plan.tiles + group];
  starts[even + 1u] = lower + counts[even] + counts[${DIGITS}u + (even + 1u) * plan.tiles + group];

  let end = min((group + 1u) * plan.tile, headcount.count);
  let word = thread / 32u;
  let bit = 1u << (thread % 32u);
  for (var first = group * plan.tile; first < end; first += ${WORKGROUP_SIZE}u) {
    let isIn = first + thread < end;
    let pair = pairs[min(first + thread, end - 1u)];
    let digit = digitOf(pair.x);
    if (isIn) { atomicOr(&masks[word * ${DIGITS}u + digit], bit); }
    workgroupBarrier();
    var before = 0u;
    var alike = 0u;
    for (var k = 0u; k < ${MASK_WORDS}u; k++) {
      let mask = atomicLoad(&masks[k * ${DIGITS}u + digit]);
      before += countOneBits(mask & select(select(0u, bit - 1u, k == word), 0xffffffffu, k < word));
      alike += countOneBits(mask);
    }
    let place = starts[digit] + before;
    workgroupBarrier();
    if (isIn) {
      ${isLast ? `dealt[${LIST_HEAD}u + place] = pair.y;` : 'dealt[place] = pair;'}
      if (before + 1u == alike) {
        starts[digit] = place + 1u;
        for (var k = 0u; k < ${MASK_WORDS}u; k++) { atomicStore(&masks[k * ${DIGITS}u + digit], 0u); }
      }
    }
    workgroupBarrier();
  }`)}`,
}));
