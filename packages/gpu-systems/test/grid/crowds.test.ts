import { addComponent, addEntity, removeComponent } from 'bitecs';
import { addGrid, addStage, getGridStats } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { RUN } from '../../src/grid/order.wgsl.ts';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';
import { seededRandom } from '../support/random.ts';

function shuffle(items, random) {
  const drawn = items.map((item) => ({ item, draw: random() }));
  return drawn.sort((a, b) => a.draw - b.draw).map(({ item }) => item);
}

/** Crowds of these sizes, `apart` cells from one to the next. Their ids are mixed, and so is the order of joining. */
async function fillCrowds(options, sizes: number[], apart: number, wgsl = '') {
  const [world, random] = [createGpuWorld(), seededRandom(1)];
  const homes = shuffle(
    sizes.flatMap((size, crowd) => Array(size).fill(crowd)),
    random,
  );
  const points = homes.map((crowd) => [crowd * apart + 0.5, 0.5, 0.5]);
  const cloud = createCloud(world, points, { status: 'i32', rank: 'i32' });
  for (const eid of cloud.ids) removeComponent(world, eid, cloud.rank);
  for (const eid of shuffle(cloud.ids, random)) addComponent(world, eid, cloud.rank);
  const crowds = sizes.map((_, crowd) => cloud.ids.filter((_, k) => homes[k] === crowd));
  for (const crowd of crowds) for (const [rank, eid] of crowd.entries()) cloud.rank[eid] = rank;
  const grid = addGrid(world, addEntity(world), { cellSize: 1, expectLeftOut: true, ...options });
  const { particles } = cloud;
  addStage(world, { name: 'look', particles, grid, writes: ['status'], wgsl: `me.status = gridStatus(); ${wgsl}` });
  await runFrames(world);
  const stored = crowds.map((crowd) => crowd.filter((eid) => cloud.status[eid] === 0));
  return { crowds, stored, stats: getGridStats(world, grid, particles) };
}

const BOX = { size: [8, 1, 1], pivot: [0, 0, 0] };

/** In an endless grid of up to so many particles, cells that are so far apart along x share their buckets. */
const SHARING = 2 ** 14;

test.each([[[3, RUN, RUN + 1, 7, 2 * RUN + 1, 4 * RUN, 2]], [[100, 4 * RUN + 1, 9 * RUN + 17]]])(
  'a deterministic grid lists crowds of %j in the order of their ids',
  async (sizes) => {
    const wgsl = 'me.status += i32(cellParticle(cellOf(me.position), me.rank) != me.index);';
    const { crowds, stored } = await fillCrowds({ ...BOX, deterministic: true }, sizes, 1, wgsl);
    expect(stored).toEqual(crowds);
  },
);

test.each([
  ['a box', BOX, 1, 700],
  ['an endless grid, where they share a bucket', {}, SHARING, 700],
  ['the same, with a small cap', {}, SHARING, 3],
])('under a cap the lowest ids of each crowd are stored, in %s', async (_, space, apart, maxPerCell) => {
  const sizes = [5 * RUN + 3, 2, 700, 701];
  const { crowds, stored } = await fillCrowds({ ...space, maxPerCell, deterministic: true }, sizes, apart);
  expect(stored).toEqual(crowds.map((crowd) => crowd.slice(0, maxPerCell)));
});

test('crowds that share their buckets are counted apart', async () => {
  const { stats } = await fillCrowds({}, [900, 1, 1300, 1200], SHARING);
  expect(stats).toMatchObject({ stored: 3401, fullestCell: 1300 });
});
