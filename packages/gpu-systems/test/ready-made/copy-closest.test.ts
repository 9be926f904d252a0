import { addEntity } from 'bitecs';
import { addCopyClosestStage, addGrid } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { randomPoints } from '../support/cloud.ts';
import { createMovers, gap } from './support.ts';

test('a particle takes the value of the closest within the radius, and keeps its own where there is none', async () => {
  const [points, sources] = [randomPoints(1, 200, 10), randomPoints(2, 30, 10)];
  const types = { team: 'u32', closest: 'i32' };
  const { world, particles, run, values } = createMovers(points, { team: points.map(() => 99) }, types);
  const from = createMovers(sources, { team: sources.map((_, k) => k + 100) }, { team: 'u32' }, world).particles;
  const grid = addGrid(world, addEntity(world), { size: [10, 10, 10], cellSize: 2 });
  const stage = addCopyClosestStage(world, { particles, grid, from, radius: 1, attribute: 'team', index: 'closest' });
  stage.radius = 2.5;
  await run();
  const closest = points.map((point) => {
    const gaps = sources.map((source) => gap(source, point));
    return Math.min(...gaps) < 2.5 ? gaps.indexOf(Math.min(...gaps)) : -1;
  });
  expect(closest).toContain(-1);
  expect(values('closest')).toEqual(closest);
  expect(values('team')).toEqual(closest.map((k) => k + 100));
});
