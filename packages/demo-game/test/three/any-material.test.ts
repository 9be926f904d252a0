import { expect, test } from 'vitest';
import { BLACK, BLUE, GREEN, openPixels, RED, WHITE } from './support.ts';

test('with `index`, an ordinary mesh is a sheet whose corners are particles', async () => {
  const { after } = await openPixels();
  const picture = await after(() => {
    const sheet = createPool(world, { capacity: 4, attributes: { position: 'vec3f', color: 'vec3f' } });
    const position = [-50, 20, 0, 50, 20, 0, -50, 0, 0, 50, 0, 0];
    spawnParticles(world, sheet, { position, color: [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1] });
    addStage(world, { name: 'rise', particles: sheet, writes: ['position'], wgsl: 'me.position.y += 40;' });
    const material = new three.MeshBasicNodeMaterial({
      positionNode: particleAttribute(sheet, 'position', { index: three.TSL.vertexIndex }),
      colorNode: particleAttribute(sheet, 'color', { index: 1 }),
    });
    scene.add(new three.Mesh(new three.PlaneGeometry(), material));
  });
  expect([picture.at(-48, 58), picture.at(48, 42), picture.litCount]).toEqual([GREEN, GREEN, 100 * 20]);
});

test('an index that no particle has gives zero, also where one has died', async () => {
  const { after } = await openPixels();
  const picture = await after(() => {
    const pool = createPool(world, { capacity: 4, attributes: { color: 'vec3f', team: 'i32' } });
    spawnParticles(world, pool, { color: [1, 0, 0, 0, 1, 0, 1, 1, 0], team: [0, 0, 1] });
    addStage(world, { name: 'end', particles: pool, wgsl: 'if (me.team == 1) { kill(); }' });
    // From -1 to 3, across 100 pixels.
    const index = three.TSL.uv().x.mul(5).floor().sub(1);
    const [color, team] = ['color', 'team'].map((name) => particleAttribute(pool, name, { index }));
    drawScreen(color.add(three.TSL.vec3(0, 0, team)));
  });
  expect([-40, -20, 0, 20, 40].map((x) => picture.at(x, 0))).toEqual([BLACK, RED, GREEN, BLACK, BLACK]);
});

test("a material shows a grid's cells, straight from their attribute", async () => {
  const { after } = await openPixels();
  const first = await after(() => {
    window.scout = addDot([25, -25], [0, 0, 1]);
    const grid = addGrid(world, addEntity(world), { size: [100, 100, 50], cellSize: 50 });
    const cells = createCells(world, grid, { attributes: { seen: 'vec3f' } });
    const wgsl = 'for (other in neighbors) { me.seen = other.color; }';
    addStage(world, {
      name: 'see',
      particles: cells,
      grid,
      neighbors: { of: dots, radius: 9 },
      writes: ['seen'],
      wgsl,
    });
    const cell = three.TSL.uv().mul(2).floor();
    drawScreen(particleAttribute(cells, 'seen', { index: cell.y.mul(2).add(cell.x) }));
  });
  expect([first.at(25, -25), first.litCount]).toEqual([BLUE, 2500]);
  const second = await after(() => void addDot([-25, 25]));
  expect([second.at(25, -25), second.at(-25, 25), second.litCount]).toEqual([BLUE, WHITE, 5000]);
});
