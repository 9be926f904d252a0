import { addEntity } from 'bitecs';
import { addCloth, addRope, addSocket, addSoftBody, findPoints, findTotals, getPoints, setRope } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { expectClose } from '../ready-made/support.ts';
import { createGpuWorld } from '../support/device.ts';
import { createStage, FLAG, range, sheet } from './support.ts';

test('vertices that are split or sewn are one point, and bending carries across the seam', async () => {
  const { world, look } = createStage();
  const strip = (from, shift) => sheet(2, 4, (u, v) => [from + 0.3 * v, shift, 0.1 * u]);
  const join = (a, b) => ({
    positions: [...a.positions, ...b.positions],
    indices: [...a.indices, ...b.indices.map((k) => k + 8)],
  });
  const common = { pinned: range(4), bend: 0.1, damping: 20, substeps: 32 };
  const all = [
    { mesh: sheet(2, 7, (u, v) => [0.6 * v, 0, 0.1 * u]) },
    { mesh: join(strip(0, 0), strip(0.3, 0)) },
    {
      mesh: join(strip(0, 0), strip(0.3, -0.02)),
      seams: [
        [6, 8],
        [7, 9],
      ],
    },
  ].map((options) => addCloth(world, addEntity(world), { ...common, ...options }));
  const [whole, split, sewn] = await look(40, ...all);
  expect([split[8], sewn[8]]).toEqual([split[6], sewn[6]]);
  // w L⁴ / 8 B
  expectClose(whole.at(-1)[1], -(0.2 * 9.81 * 0.5 ** 4) / 0.8, 0.02);
  expectClose([split.at(-1), sewn.at(-1)], [whole.at(-1), whole.at(-1)], 0.005);
});

test('a fine mesh far from its origin keeps its points, a rounding splits none, and a back adds no mass', async () => {
  const { world, look } = createStage();
  const { positions, indices } = sheet(5, 5, (u, v) => [2000 + u / 128, 0, v / 128]);
  addCloth(world, addEntity(world), { mesh: { positions, indices } });
  // Shifts on both sides of any cell's border.
  const back = FLAG.positions.map((value, k) => value + (k % 3 === 1 ? 1.25e-6 * k + 1e-6 : 0));
  const front = FLAG.positions.map((value, k) => value + (k % 3 === 1 ? 1.25e-6 * k - 1e-6 : 0));
  const both = [...FLAG.indices, ...FLAG.indices.map((k) => k + 25).reverse()];
  addCloth(world, addEntity(world), { mesh: { positions: [...front, ...back], indices: both } });
  const mass = findTotals(world, getPoints(world), 'mass');
  await look(1);
  expectClose([mass.value.count, mass.value.sum], [50, 0.2]);
});

test('bad input is named, and changes nothing', () => {
  const world = createGpuWorld();
  const eid = addEntity(world);
  const { positions, indices } = FLAG;
  const cloth = (options) => () => addCloth(world, eid, { mesh: FLAG, ...options });
  expect(cloth({ mesh: { positions: positions.map((v, k) => (k === 7 ? Number.NaN : v)), indices } })).toThrow(
    'positions[7], of vertex 2, is NaN',
  );
  expect(cloth({ mesh: { positions, indices: [0, 1, 5, 0, 1, 25] } })).toThrow('indices[5], of triangle 1, is 25');
  expect(cloth({ mesh: { positions, indices: [0, 1, 2] } })).toThrow('no triangle with an area');
  expect(cloth({ mesh: { positions: new Float32Array(900_003), indices } })).toThrow('the limit is 300000');
  const fan = range(200_000).flatMap((k) => (k === 0 ? [0, 0, 0] : [Math.cos(k), Math.sin(k), k / 1e5]));
  const blades = range(199_998).flatMap((k) => [0, k + 1, k + 2]);
  expect(cloth({ mesh: { positions: fan, indices: blades } })).toThrow('too many triangles meet at vertex 0');
  expect(cloth({ pinned: [25] })).toThrow('pinned[0] is 25. Give a vertex from 0 to 24');
  expect(cloth({ seams: [1, 2, 3] })).toThrow('in pairs');
  expect(cloth({ keepShape: [1, 0] })).toThrow('one for each of the 25 vertices');
  expect(cloth({ backstop: range(25).map((k) => 3 - k) })).toThrow('backstop of vertex 4 is -1');
  expect(() => addSoftBody(world, eid, { mesh: FLAG })).toThrow('is open at the edge from vertex 0 to vertex 5');
  expect(() => addRope(world, eid, { points: [0, 0, 0, 1, 0, 0, 1, 0, 0] })).toThrow('vertex 2 lies on vertex 1');
  expect(() => findPoints(world, eid)).toThrow('is no cloth, rope or soft body');
  cloth({})();
  expect(() => setRope(world, eid, {})).toThrow('is no rope. It is a cloth.');
  expect(() => addSocket(world, eid, { vertex: 25 })).toThrow('addSocket: vertex is 25');
});
