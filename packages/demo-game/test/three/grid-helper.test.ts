import { expect, test } from 'vitest';
import { BLACK, openPixels, WHITE } from './support.ts';

test("the lines lie on the cells' faces, and follow the grid's pose, its options and its removal", async () => {
  const { after } = await openPixels();
  /** The middle of each line that the row at `y` crosses. */
  const crossings = ({ at }, y) =>
    Array.from({ length: 400 }, (_, k) => k - 200).filter((x) => [-2, 1].every((dx) => at(x + dx, y)[0] === 255));

  let picture = await after(() => {
    window.grid = addGrid(world, addEntity(world), { size: [200, 100], cells: [2, 1] });
    scene.add(createGridHelper(world, grid, { color: 'white', lineWidth: 4 }));
  });
  expect([crossings(picture, 10), picture.at(30, 50), picture.at(30, 54)]).toEqual([[-100, 0, 100], WHITE, BLACK]);

  picture = await after(() => setPose(world, grid, { position: [20, 0, 0], rotation: [0, 0, 1, 1] }));
  expect(crossings(picture, 10)).toEqual([-30, 70]);

  // The last cell is cut by the box's face.
  picture = await after(() => setGrid(world, grid, { cellSize: 40, pivot: [0, 0] }));
  expect(crossings(picture, 10)).toEqual([-80, -60, -20, 20]);

  picture = await after(() => removeEntity(world, grid));
  expect(picture.litCount).toBe(0);
});

test.each([
  ['boxed', { size: [120, 120], cellSize: 30 }],
  ['periodic', { size: [120, 120], cellSize: 30, periodic: true }],
  ['endless', { cellSize: 30, flat: true }],
])('%s cells are shaded from blue to red by how full they are', async (_, options) => {
  const { after } = await openPixels();
  await after((options) => {
    const grid = addGrid(world, addEntity(world), options);
    addStage(world, {
      name: 'search',
      particles: dots,
      grid,
      neighbors: { reach: 'cell' },
      wgsl: 'for (other in neighbors) {}',
    });
    scene.add(createGridHelper(world, grid, { fullness: dots }));
    addDot([-45, 15]);
    for (let k = 0; k < 9; k++) addDot([15, -45]);
  }, options);
  const { at } = await after(() => {});
  const hue = ([red, , blue]) => (red > blue ? 'red' : blue > red ? 'blue' : 'none');
  expect([at(-45, 15), at(15, -45), at(15, 15), at(-45, -45)].map(hue)).toEqual(['blue', 'red', 'none', 'none']);
});
