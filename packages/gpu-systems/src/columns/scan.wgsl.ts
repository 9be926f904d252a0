import { type Binding, defineKernel, eachGroup, WORKGROUP_SIZE } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from './headcount.wgsl.ts';

/** All in quads, the four counts that a thread takes at once. The first `cappedQuads` count up to `cap` only. */
export const SCAN_UNIFORMS = /* @__PURE__ */ defineStruct({
  quads: 'u32',
  quadsPerGroup: 'u32',
  cappedQuads: 'u32',
  cap: 'u32',
  warmed: 'u32',
});

/** The quads that one thread warms. */
export const WARMED_EACH = 8;

const WARM = /* wgsl */ `
    let first = (group - (scan.quads - 1u) / scan.quadsPerGroup - 1u) * ${WORKGROUP_SIZE * WARMED_EACH}u + thread;
    for (var k = 0u; k < ${WARMED_EACH}u; k++) {
      let quad = first + k * ${WORKGROUP_SIZE}u;
      if (quad < scan.warmed) { warmed[quad] = vec4u(); }
    }`;

export const SCAN_GROUP = /* wgsl */ `
var<workgroup> sums: array<u32, ${WORKGROUP_SIZE}>;
var<workgroup> rowTotals: array<u32, ${WORKGROUP_SIZE / 16}>;

// Returns the sum over the threads before this one, and over all of them.
fn scanGroup(thread: u32, value: u32) -> vec2u {
  sums[thread] = value;
  workgroupBarrier();
  if (thread < ${WORKGROUP_SIZE / 16}u) {
    var running = 0u;
    for (var k = 0u; k < 16u; k++) {
      let next = running + sums[thread * 16u + k];
      sums[thread * 16u + k] = running;
      running = next;
    }
    rowTotals[thread] = running;
  }
  workgroupBarrier();
  var result = vec2u(sums[thread], 0u);
  for (var row = 0u; row < ${WORKGROUP_SIZE / 16}u; row++) {
    result += vec2u(select(0u, rowTotals[row], row < thread / 16u), rowTotals[row]);
  }
  return result;
}`;

const LOAD_QUAD = /* wgsl */ `
fn loadQuad(quad: u32) -> vec4u {
  if (quad >= scan.quads) { return vec4u(); }
  return min(counts[quad], vec4u(select(0xffffffffu, scan.cap, quad < scan.cappedQuads)));
}
`;

/** One workgroup takes each share of the counts, and any further ones do `beyond`. */
const eachShare = (isGated: boolean, body: string, beyond = ''): string =>
  SCAN_GROUP +
  LOAD_QUAD +
  HEADCOUNT_STRUCT +
  eachGroup(/* wgsl */ `${isGated ? 'if (gate.count == 0u) { return; }' : ''}
    if (group * scan.quadsPerGroup >= scan.quads) { ${beyond} return; }${body}`);

const gateBinding = (isGated: boolean): Record<string, Binding> => (isGated ? { gate: HEADCOUNT } : {});

export const totalKernel = /* @__PURE__ */ defineKernel((isGated: boolean) => ({
  label: 'total each share of a scan',
  uniforms: { scan: SCAN_UNIFORMS },
  bindings: { counts: ['read', 'array<vec4u>'], totals: ['read_write', 'array<u32>'], ...gateBinding(isGated) },
  code: eachShare(
    isGated,
    /* wgsl */ `
    var sum = vec4u();
    for (var k = thread; k < scan.quadsPerGroup; k += ${WORKGROUP_SIZE}u) { sum += loadQuad(group * scan.quadsPerGroup + k); }
    let total = scanGroup(thread, dot(sum, vec4u(1u))).y;
    if (thread == 0u) { totals[group] = total; }`,
  ),
}));

export const prefixKernel = /* @__PURE__ */ defineKernel((isForSort: boolean, isGated: boolean) => ({
  label: 'scan',
  uniforms: { scan: SCAN_UNIFORMS },
  bindings: {
    counts: ['read_write', 'array<vec4u>'],
    totals: ['read', 'array<u32>'],
    starts: ['read_write', 'array<vec4u>'],
    ...(isForSort && { warmed: ['read_write', 'array<vec4u>'] as const }),
    ...gateBinding(isGated),
  },
  code: eachShare(
    isGated,
    /* wgsl */ `
    // Adding up the earlier shares here is quicker than a dispatch that would do it once.
    var earlier = 0u;
    for (var k = thread; k < group; k += ${WORKGROUP_SIZE}u) { earlier += totals[k]; }
    var carried = scanGroup(thread, earlier).y;

    for (var done = 0u; done < scan.quadsPerGroup; done += ${WORKGROUP_SIZE}u) {
      let quad = group * scan.quadsPerGroup + done + thread;
      let four = loadQuad(quad);
      let sum = scanGroup(thread, dot(four, vec4u(1u)));
      if (quad < scan.quads) {
        starts[quad] = carried + sum.x + vec4u(0u, four.x, four.x + four.y, four.x + four.y + four.z);
        ${isForSort ? 'counts[quad] = vec4u();' : ''}
      }
      carried += sum.y;
    }`,
    isForSort ? WARM : '',
  ),
}));
