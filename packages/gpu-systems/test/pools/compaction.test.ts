import { addEntity } from 'bitecs';
import { addEmitter, addStage, createPool, emitBurst, findTotals, getPoolStats } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

test('pools on both sides of the size that one workgroup compacts keep their living, and fill their holes', async () => {
  const world = createGpuWorld();
  const capacities = [1, 127, 129, 4095, 4096, 4097];
  const pools = capacities.map((capacity) => {
    const particles = createPool(world, { capacity, attributes: { number: 'u32' } });
    const emitter = addEmitter(world, addEntity(world), { particles, wgsl: 'me.number = emitter.index;' });
    const cull = addStage(world, { name: 'cull', particles, wgsl: 'if (me.number % 3u == 0u) { kill(); }' });
    emitBurst(world, emitter, capacity);
    return { particles, emitter, cull };
  });
  await runFrames(world);
  const holes = capacities.map((capacity) => Math.ceil(capacity / 3));
  const stats = () => pools.map(({ particles }) => getPoolStats(world, particles));
  expect(stats()).toEqual(capacities.map((capacity, k) => ({ alive: capacity - holes[k], refused: 0 })));

  const totals = pools.map(({ particles, emitter, cull }, k) => {
    cull.enabled = false;
    emitBurst(world, emitter, holes[k] + k);
    return findTotals(world, particles, 'number');
  });
  await runFrames(world);
  expect(stats()).toEqual(capacities.map((alive, refused) => ({ alive, refused })));
  const below = (count) => (count * (count - 1)) / 2;
  const sums = capacities.map((capacity, k) => below(capacity) - 3 * below(holes[k]) + below(holes[k]));
  expect(totals.map(({ value }) => value.sum[0])).toEqual(sums);
});
