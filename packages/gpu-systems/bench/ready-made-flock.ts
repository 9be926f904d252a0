import { addEntity } from 'bitecs';
import {
  addFlockStage,
  addGrid,
  addMotionStage,
  addStageGroup,
  createPool,
  type FlockStageParams,
  removeParticles,
  spawnParticles,
} from 'tessera-ecs';
import { vec3n } from 'wgpu-matrix';
import { seededRandom } from '../test/support/random.ts';
import { checkClose, createBenchWorld, MILLION, radiusFor, sample, timeStage, uniformPoints } from './cloud.ts';
import { device, isSoftware, type Row, timeEncoded } from './harness.ts';
import { countNeighbors, MOVING } from './ready-made-support.ts';

const DELTA = 1 / 60;

type Birds = Record<'position' | 'velocity', Float32Array>;

/** The velocity of one bird after a step, by brute force. */
function steerOnCpu({ position, velocity }: Birds, index: number, params: FlockStageParams): number[] {
  const at = (values: Float32Array, k: number): number[] => [values[k * 3], values[k * 3 + 1], values[k * 3 + 2]];
  const [place, own] = [at(position, index), at(velocity, index)];
  const [urge, fromMates] = [vec3n.zero(), vec3n.zero()];
  let seen = 0;
  for (let k = 0; k < position.length / 3; k++) {
    if (k === index || Math.abs(position[k * 3] - place[0]) > params.radius) continue;
    const offset = vec3n.subtract(at(position, k), place);
    const distance = vec3n.length(offset);
    if (distance >= params.radius) continue;
    vec3n.addScaled(urge, offset, -params.separation * Math.max(1 / distance - 1 / params.spacing, 0), urge);
    if (vec3n.angle(offset, own) > params.fieldOfView / 2) continue;
    vec3n.addScaled(fromMates, vec3n.subtract(at(velocity, k), own), params.alignment / params.speed, fromMates);
    vec3n.addScaled(fromMates, offset, params.cohesion / params.radius, fromMates);
    seen++;
  }
  const turn = vec3n.truncate(vec3n.scale(vec3n.addScaled(urge, fromMates, 1 / Math.max(seen, 1)), DELTA), 1);
  const steered = vec3n.addScaled(own, turn, params.speed);
  return vec3n.setLength(steered, params.speed + (vec3n.length(steered) - params.speed) * Math.exp(-10 * DELTA));
}

/** The same rules with no grid: every bird looks at every other, as in three's own example. */
const allPairs = (count: number, params: FlockStageParams): string => /* wgsl */ `
  @group(0) @binding(0) var<storage> positions: array<vec4f, ${count}>;
  @group(0) @binding(1) var<storage> velocities: array<vec4f, ${count}>;
  @group(0) @binding(2) var<storage, read_write> steered: array<vec4f, ${count}>;
  @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    let place = positions[id.x].xyz;
    let own = velocities[id.x].xyz;
    var urge = vec3f();
    var fromMates = vec4f();
    for (var k = 0u; k < ${count}u; k++) {
      let offset = positions[k].xyz - place;
      if (dot(offset, offset) >= ${params.radius ** 2} || k == id.x) { continue; }
      urge -= offset * ${params.separation} * max(1.0 / length(offset) - ${1 / params.spacing}, 0.0);
      if (dot(normalize(offset), normalize(own)) < ${Math.cos(params.fieldOfView / 2)}) { continue; }
      let follow = (velocities[k].xyz - own) * ${params.alignment / params.speed};
      fromMates += vec4f(follow + offset * ${params.cohesion / params.radius}, 1.0);
    }
    let turn = (urge + fromMates.xyz / max(fromMates.w, 1.0)) * ${DELTA};
    let next = own + turn / max(length(turn), 1.0) * ${params.speed};
    steered[id.x] = vec4f(normalize(next) * mix(${params.speed}, length(next), ${Math.exp(-10 * DELTA)}), 0.0);
  }`;

async function timeAllPairs(birds: Birds, params: FlockStageParams): Promise<number> {
  const count = birds.position.length / 3;
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const buffers = [birds.position, birds.velocity, birds.velocity].map((values) => {
    const buffer = device.createBuffer({ size: count * 16, usage: STORAGE | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(
      buffer,
      0,
      new Float32Array(count * 4).map((_, k) => values[k - (k >> 2)] ?? 0),
    );
    return buffer;
  });
  const module = device.createShaderModule({ code: allPairs(count, params) });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  const record = (encoder: GPUCommandEncoder): void => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(count / 64);
    pass.end();
  };

  const readable = device.createBuffer({ size: count * 16, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  record(encoder);
  encoder.copyBufferToBuffer(buffers[2], 0, readable, 0, count * 16);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  const steered = new Float32Array(readable.getMappedRange());
  for (let k = 0; k < count; k += count / 16) {
    checkClose('All pairs', [...steered.subarray(k * 4, k * 4 + 3)], steerOnCpu(birds, k, params), params.speed * 1e-3);
  }
  return timeEncoded(record);
}

export async function* flock(): AsyncGenerator<Row> {
  for (const count of [isSoftware ? 1024 : 16_384, MILLION]) {
    const work = `Flock, ${count.toLocaleString('en')}`;
    const [world, radius, random] = [createBenchWorld(), radiusFor(count, 32), seededRandom(2)];
    const position = uniformPoints(count);
    const birds = { position, velocity: position.map(() => (random() - 0.5) * 6 * radius) };
    const particles = createPool(world, { capacity: count, attributes: MOVING });
    spawnParticles(world, particles, birds);
    const grid = addGrid(world, addEntity(world), { size: [1.001, 1.001, 1.001], cellSize: radius });
    const group = addStageGroup(world, { name: 'step' });
    const { params } = addFlockStage(world, { particles, grid, group, radius });
    for (const { index, value } of await sample(world, particles, count, 'me.velocity.xyzz')) {
      checkClose(work, value, steerOnCpu(birds, index, params), params.speed * 1e-3);
    }
    addMotionStage(world, { particles, group, box: [1, 1, 1] });
    const ms = await timeStage(world, group);
    const floor = count < MILLION ? { name: 'all pairs', ms: await timeAllPairs(birds, params) } : undefined;
    yield { work, ms, floor, note: `with motion; ${await countNeighbors(world, particles, grid, radius)}` };
    removeParticles(world, particles);
  }
}
