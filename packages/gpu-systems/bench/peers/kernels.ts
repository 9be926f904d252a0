import { device } from '../harness.ts';

const GROUP = 256;

export type Step = (pass: GPUComputePassEncoder) => void;

export function createStorage(bytes: number, values?: Float32Array<ArrayBuffer>): GPUBuffer {
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: bytes, usage: STORAGE | COPY_SRC | COPY_DST });
  if (values) device.queue.writeBuffer(buffer, 0, values);
  return buffer;
}

export async function readFloats(source: GPUBuffer): Promise<Float32Array> {
  const readable = device.createBuffer({ size: source.size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(source, 0, readable, 0, source.size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  const floats = new Float32Array(readable.getMappedRange().slice(0));
  readable.destroy();
  return floats;
}

/** By name: the access, the type of an element, and the buffer. */
export type Arrays = Record<string, [access: 'read' | 'read_write', element: string, buffer: GPUBuffer]>;

/** A dispatch of workgroups of 256. The body has `i`, and `thread` and `group` for its two parts. */
export function createStep(threads: number, arrays: Arrays, functions: string, body: string): Step {
  const declarations = Object.entries(arrays).map(
    ([name, [access, element]], k) => `@group(0) @binding(${k}) var<storage, ${access}> ${name}: array<${element}>;`,
  );
  const code = /* wgsl */ `${declarations.join('\n')}
    ${functions}
    @compute @workgroup_size(${GROUP})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
      let group = id.x;
      let i = group * ${GROUP}u + thread;
      ${threads % GROUP === 0 ? '' : `if (i >= ${threads}u) { return; }`}
      ${body}
    }`;
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = Object.values(arrays).map(([, , buffer], binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return (pass) => {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.ceil(threads / GROUP));
  };
}

const SCAN_GROUP = /* wgsl */ `
  var<workgroup> sums: array<u32, ${GROUP}>;

  // The sum over the threads before this one.
  fn scanGroup(thread: u32, value: u32) -> u32 {
    sums[thread] = value;
    for (var back = 1u; back < ${GROUP}u; back *= 2u) {
      workgroupBarrier();
      var earlier = 0u;
      if (thread >= back) { earlier = sums[thread - back]; }
      workgroupBarrier();
      sums[thread] += earlier;
    }
    return sums[thread] - value;
  }`;

/** Buffers for at least so many counts, and the steps that turn them into starts and clear them. */
export function createScan(length: number): { counts: GPUBuffer; starts: GPUBuffer; steps: Step[] } {
  const groups = Math.ceil(length / 4 / GROUP);
  const each = Math.ceil(groups / GROUP);
  const [counts, starts, totals] = [groups * 4, groups * 4, each].map((rows) => createStorage(rows * GROUP * 4));
  const total = /* wgsl */ `
    let sum = dot(counts[i], vec4u(1u));
    let before = scanGroup(thread, sum);
    if (thread == ${GROUP - 1}u) { totals[group] = before + sum; }`;
  const scanTotals = /* wgsl */ `
    var sum = 0u;
    for (var k = i * ${each}u; k < (i + 1u) * ${each}u; k++) { sum += totals[k]; }
    var before = scanGroup(thread, sum);
    for (var k = i * ${each}u; k < (i + 1u) * ${each}u; k++) {
      before += totals[k];
      totals[k] = before - totals[k];
    }`;
  const spread = /* wgsl */ `
    let four = counts[i];
    counts[i] = vec4u();
    let before = scanGroup(thread, dot(four, vec4u(1u))) + totals[group];
    starts[i] = before + vec4u(0u, four.x, four.x + four.y, four.x + four.y + four.z);`;
  const arrays: Arrays = { counts: ['read_write', 'vec4u', counts], totals: ['read_write', 'u32', totals] };
  const steps = [
    createStep(groups * GROUP, arrays, SCAN_GROUP, total),
    createStep(GROUP, { totals: arrays.totals }, SCAN_GROUP, scanTotals),
    createStep(groups * GROUP, { ...arrays, starts: ['read_write', 'vec4u', starts] }, SCAN_GROUP, spread),
  ];
  return { counts, starts, steps };
}
