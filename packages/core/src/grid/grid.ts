import type { EntityId, World } from 'bitecs';
import { ensurePose } from '../pose/pose.ts';
import { checkOptions, show } from '../world/checks.ts';
import { getComponents } from '../world/components.ts';
import { checkEntity, slotOf } from '../world/entities.ts';
import { reportError } from '../world/errors.ts';
import { readVec3, writeField } from '../world/fields.ts';
import { recordsOf } from '../world/records.ts';
import { gridRoomOf } from '../world/room.ts';
import { GRID_OPTIONS, type GridChanges, type GridOptions, type GridShape, RESOLUTIONS, shapeGrid } from './options.ts';

export interface Grid {
  readonly world: World;
  readonly eid: EntityId;
  options: GridOptions;
  shape: GridShape;
  isRemoved: boolean;
  readonly cleanups: Set<() => void>;
}

export const gridsOf = /* @__PURE__ */ recordsOf<Grid>('Grid', {
  release(grid) {
    grid.isRemoved = true;
    for (const cleanup of grid.cleanups) cleanup();
  },
  inherit(prefab, world, eid) {
    currentShape(prefab);
    addGrid(world, eid, prefab.options);
  },
});

/** An entity that becomes a grid again is the same grid to the stages that stopped meanwhile. */
const formerGridsOf = /* @__PURE__ */ recordsOf<Grid>();

/** Makes an entity a grid that stages can search through. It sits at the entity's pose, and moves with it. */
export function addGrid(world: World, eid: EntityId, options: GridOptions): EntityId {
  checkEntity('addGrid', world, eid);
  if (gridsOf(world).has(eid)) throw new Error(`addGrid: entity ${eid} is a grid already. Change it with setGrid.`);
  const shape = shapeGrid('addGrid', options, gridRoomOf(world).bytes);
  const grid = formerGridsOf(world).get(eid) ?? { world, eid, options, shape, isRemoved: false, cleanups: new Set() };
  grid.isRemoved = false;
  reshape(grid, options, shape);
  ensurePose(world, eid);
  formerGridsOf(world).add(eid, grid);
  gridsOf(world).add(eid, grid);
  return eid;
}

/** Changes some of a grid's options while the game runs. A resolution replaces the one before. */
export function setGrid(world: World, eid: EntityId, changes: GridChanges): void {
  const grid = recordOf('setGrid: the grid', world, eid);
  checkOptions('setGrid', changes, GRID_OPTIONS);
  currentShape(grid);
  const kept = { ...grid.options };
  if (RESOLUTIONS.some((method) => changes[method] !== undefined))
    for (const method of RESOLUTIONS) delete kept[method];
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const options = { ...kept, ...Object.fromEntries(given.map(([name, value]) => [name, value ?? undefined])) };
  reshape(grid, options, shapeGrid('setGrid', options, gridRoomOf(world).bytes));
}

function recordOf(what: string, world: World, eid: EntityId): Grid {
  const grid = gridsOf(world).get(eid);
  if (!grid) throw new Error(`${what} is ${show(eid)}, which is no grid. Give an entity that addGrid has returned.`);
  return grid;
}

export function gridOf(what: string, world: World, eid: EntityId): Grid {
  const grid = recordOf(what, world, eid);
  if (gridsOf(world).prefabs.has(eid)) throw new Error(`${what} is ${eid}, a prefab. Give an instance of it.`);
  return grid;
}

function reshape(grid: Grid, options: GridOptions, shape: GridShape): void {
  const { Grid } = getComponents(grid.world);
  const copy = (value: unknown): unknown =>
    typeof value === 'object' && value ? Array.from(value as number[]) : value;
  grid.options = Object.fromEntries(Object.entries(options).map(([name, value]) => [name, copy(value)]));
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
    reshape(grid, options, shapeGrid(`The Grid component of entity ${eid}`, options, gridRoomOf(world).bytes));
  } catch (error) {
    reshape(grid, grid.options, shape);
    reportError(world, error as Error);
  }
  return grid.shape;
}
