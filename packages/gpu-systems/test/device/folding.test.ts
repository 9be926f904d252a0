import { addEntity } from 'bitecs';
import {
  addEmitter,
  addGrid,
  addStage,
  createPool,
  emitBurst,
  findInSphere,
  findTotals,
  getGridStats,
  spawnParticles,
} from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { requestAdapter } from '../support/dawn.ts';
import { createGpuWorld } from '../support/device.ts';
import { watchForErrors } from '../support/uncaptured.ts';

const ROW = 2;

/** It reports room for two workgroups a row, and notes the kernels that it runs in more rows than one. */
const device = await (await requestAdapter()).requestDevice();
watchForErrors(device);
const { limits, createCommandEncoder } = device;
const lowered = new Proxy({}, { get: (_, name) => (name === 'maxComputeWorkgroupsPerDimension' ? ROW : limits[name]) });
Object.defineProperty(device, 'limits', { value: lowered });

const folded = new Set<string>();
device.createCommandEncoder = (descriptor) => {
  const encoder = createCommandEncoder.call(device, descriptor);
  const { beginComputePass } = encoder;
  encoder.beginComputePass = (descriptor) => {
    const pass = beginComputePass.call(encoder, descriptor);
    const { setPipeline, dispatchWorkgroups } = pass;
    let label: string;
    pass.setPipeline = (pipeline) => {
      label = pipeline.label;
      setPipeline.call(pass, pipeline);
    };
    pass.dispatchWorkgroups = (x, y) => {
      expect(x).toBeLessThanOrEqual(ROW);
      if (y > 1) folded.add(label);
      dispatchWorkgroups.call(pass, x, y);
    };
    return pass;
  };
  return encoder;
};

async function expectFolded(world, frames, labels) {
  folded.clear();
  await runFrames(world, frames);
  expect([...folded]).toEqual(expect.arrayContaining(labels));
}

/** Five workgroups, so that the third row has one too many. */
const COUNT = 600;
const each = (value) => Array.from({ length: COUNT }, (_, k) => value(k));
const SORTING = ['count', 'total each share of a scan', 'scan', 'scatter', 'gather', 'survey'];

// Two to a cell, along a box whose buckets take an odd number of workgroups to scan.
test.each([
  ['sorted again from its last order', {}, ['count again']],
  ['deterministic and capped', { deterministic: true, maxPerCell: 2 }, ['admit', 'order']],
])(
  'a set on a grid that is %s is mirrored, searched and read back in folded dispatches',
  async (_, options, labels) => {
    const world = createGpuWorld(undefined, device);
    const points = each((k) => [k / 2 + 0.25, 0.5, 0.5]);
    const cloud = createCloud(world, points, { mass: 'u32', around: 'u32' });
    for (const [k, eid] of cloud.ids.entries()) cloud.mass[eid] = k;
    const { particles } = cloud;
    const size = options.maxPerCell ? [300, 8, 1] : [300, 2, 1];
    const grid = addGrid(world, addEntity(world), { size, pivot: [0, 0, 0], cellSize: 1, ...options });
    addStage(world, {
      name: 'add up',
      particles,
      grid,
      neighbors: { radius: 0.75 },
      writes: ['around', 'position'],
      wgsl: 'for (other in neighbors) { me.around += other.mass; } me.position.y += 0.125;',
    });
    getGridStats(world, grid, particles);
    await expectFolded(world, 2, ['unpack vec3f', ...SORTING, ...labels, 'Stage "add up"', 'pack u32']);
    expect(cloud.values('around')).toEqual(each((k) => 2 * (Math.max(k - 1, 0) + ((k + 1) % COUNT))));
    expect(cloud.values('position')).toEqual(points.map(([x]) => [x, 0.75, 0.5]));
    expect(getGridStats(world, grid, particles)).toMatchObject({ stored: COUNT, fullestCell: 2, overflow: 0 });
  },
);

test('questions are answered, and members numbered, in folded dispatches', async () => {
  const world = createGpuWorld(undefined, device);
  const points = each((k) => [k, 0, 0]);
  const { particles, ids, values } = createCloud(world, points, { next: 'i32' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const search = { grid, neighbors: { radius: 0.5, around: 'me.position + vec3f(1, 0, 0)' } };
  const wgsl = 'for (other in neighbors) { me.next = other.index; }';
  addStage(world, { name: 'link', particles, ...search, writes: ['next'], wgsl });
  const answers = points.map((center) => findInSphere(world, { particles, grid, center, radius: 0.5 }));
  await expectFolded(world, 1, ['index members', expect.stringContaining('questions')]);
  expect(answers.map(({ value }) => value)).toEqual(ids.map((eid) => [eid]));
  expect(values('next')).toEqual(each((k) => (k + 1) % COUNT));
});

test('a pool is filled, thinned out and totalled in folded dispatches', async () => {
  const world = createGpuWorld(undefined, device);
  // Three shares of a total, each with particles in it.
  const [spawned, emitted] = [49_000, COUNT / 2];
  const particles = createPool(world, { capacity: 49_152, attributes: { rank: 'u32', born: 'u32' } });
  const ranks = Array.from({ length: spawned }, (_, k) => k + 1);
  spawnParticles(world, particles, { rank: ranks });
  addStage(world, { name: 'thin', particles, wgsl: 'if (me.rank % 4u == 1u) { kill(); }' });
  await expectFolded(world, 1, ['spawn', 'Stage "thin"', 'compact a pool']);

  const emitter = addEmitter(world, addEntity(world), { particles, wgsl: 'me.born = 1u;' });
  emitBurst(world, emitter, emitted);
  const [rank, born] = ['rank', 'born'].map((name) => findTotals(world, particles, name));
  await expectFolded(world, 1, [`Emitter ${emitter}`, 'total u32']);
  const left = ranks.filter((each) => each % 4 !== 1);
  const count = left.length + emitted;
  expect(rank.value).toEqual({ count, sum: [left.reduce((a, b) => a + b)], min: [0], max: [spawned] });
  expect(born.value).toEqual({ count, sum: [emitted], min: [0], max: [1] });
});
