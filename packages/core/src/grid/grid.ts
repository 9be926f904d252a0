import { addComponent, type EntityId, type World } from 'bitecs';
import { ensurePose } from '../pose/pose.ts';
import { checkOptions, show } from '../world/checks.ts';
import { getComponents, readVec3, writeField } from '../world/components.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { reportError } from '../world/errors.ts';
import { recordsOf } from '../world/records.ts';
import { GRID_OPTIONS, type GridChanges, type GridOptions, type GridShape, RESOLUTIONS, shapeGrid } from './options.ts';

export interface Grid {
  readonly world: World;
  readonly eid: EntityId;
  options: GridOptions;
  shape: GridShape;
  isRemoved: boolean;
  readonly cleanups: Set<() => void>;
}

const gridsOf = /* @__PURE__ */ recordsOf<Grid>('Grid', (grid) => {
  grid.isRemoved = true;
  for (const cleanup of grid.cleanups) cleanup();
});

/** Makes an entity a grid that stages can search through. It sits at the entity's pose, and moves with it. */
export function addGrid(world: World, eid: EntityId, options: GridOptions): EntityId {
  checkEntity('addGrid', world, eid);
  if (gridsOf(world).has(eid)) throw new Error(`addGrid: entity ${eid} is a grid already. Change it with setGrid.`);
  const shape = shapeGrid('addGrid', options);
  const grid: Grid = { world, eid, options, shape, isRemoved: false, cleanups: new Set() };
  reshape(grid, options, shape);
  gridsOf(world).set(eid, grid);
  ensurePose(world, eid);
  addComponent(world, eid, getComponents(world).Grid);
  return eid;
}

/** Changes some of a grid's options while the game runs. A resolution replaces the one before. */
export function setGrid(world: World, eid: EntityId, changes: GridChanges): void {
  const grid = gridOf('setGrid: the grid', world, eid);
  checkOptions('setGrid', changes, GRID_OPTIONS);
  currentShape(grid);
  const kept = { ...grid.options };
  if (RESOLUTIONS.some((method) => changes[method] !== undefined))
    for (const method of RESOLUTIONS) delete kept[method];
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const options = { ...kept, ...Object.fromEntries(given.map(([name, value]) => [name, value ?? undefined])) };
  reshape(grid, options, shapeGrid('setGrid', options));
}

export function gridOf(what: string, world: World, eid: EntityId): Grid {
  const grid = gridsOf(world).get(eid);
  if (!grid) throw new Error(`${what} is ${show(eid)}, which is no grid. Give an entity that addGrid has returned.`);
  return grid;
}

function reshape(grid: Grid, options: GridOptions, shape: GridShape): void {
  const { Grid } = getComponents(grid.world);
  grid.options = structuredClone(options);
  grid.shape = shape;
  writeField(Grid.size, slotOf(grid.world, grid.eid), shape.size);
  writeField(Grid.pivot, slotOf(grid.world, grid.eid), shape.pivot);
}

/** Takes in what systems have written to the `Grid` component. Bad values are reported and put back. */
export function currentShape(grid: Grid): GridShape {
  const { world, eid, shape } = grid;
  const { Grid } = getComponents(world);
  const size = readVec3(Grid.size, slotOf(world, eid));
  const pivot = readVec3(Grid.pivot, slotOf(world, eid));
  if (size.every((value, axis) => value === shape.size[axis] && pivot[axis] === shape.pivot[axis])) return shape;

  const axes = shape.flat ? 2 : 3;
  const isEndless = size.every((value) => value === Infinity);
  const options = { ...grid.options, size: isEndless ? undefined : size.slice(0, axes), pivot: pivot.slice(0, axes) };
  try {
    reshape(grid, options, shapeGrid(`The Grid component of entity ${eid}`, options));
  } catch (error) {
    reshape(grid, grid.options, shape);
    reportError(world, error as Error);
  }
  return grid.shape;
}
