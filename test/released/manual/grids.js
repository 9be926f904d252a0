// The snippets of docs/grids.md, between imports and exports.
import { addEntity, createWorld } from 'bitecs';
import { addGrid, addMotion, attachDevice, setGrid } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device);

const grid = addGrid(world, addEntity(world), { size: [200, 100, 200], cellSize: 4 });
addMotion(world, grid, { spin: 0.3 });
setGrid(world, grid, { maxAxis: 64, periodic: [true, false, true] });

export { world, grid };
