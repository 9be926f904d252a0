import {
  type AttributeType,
  checkChoice,
  checkEntries,
  checkOptions,
  currentShape,
  describePopulation,
  type Grid,
  gridOf,
  type Particles,
  type Population,
  populationName,
  registerPopulation,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { declareOwnAttributes } from '../columns/attributes.ts';
import { writeColumn } from '../columns/column-buffer.ts';
import { COUNT_OFFSET } from '../columns/headcount.wgsl.ts';
import { checkColumns, growColumns, membershipOf } from '../columns/membership.ts';
import { privateColumnsOf } from '../columns/private.ts';
import { findGpu, type Gpu } from '../device/gpu.ts';
import { dispatch } from '../device/kernel.ts';
import { recorderOf } from '../device/recorder.ts';
import { addTask } from '../device/tasks.ts';
import { prepareGrid } from '../grid/frame.ts';
import { FIRST_CELL_ID, placeCellsKernel } from './cells.wgsl.ts';

/** What each cell holds. */
export interface CellsOptions<Name extends string = string> {
  /** What errors call them. */
  name?: string;
  /** They start at zero. `position` is always there, as a `vec3f` unless it is given here as a `vec2f`. */
  attributes: Record<Name, AttributeType>;
}

/**
 * Makes one particle at the centre of each cell of a boxed grid, for fog and influence maps. `index` counts along x,
 * then y, then z. They move with the grid, and start afresh when its number of cells along an axis changes.
 */
export function createCells<Name extends string>(
  world: World,
  grid: EntityId,
  options: CellsOptions<Name>,
): Particles<Name | 'position', Exclude<Name, 'position'>> {
  const record = gridOf('createCells: the grid', world, grid);
  checkOptions('createCells', options, ['name', 'attributes']);
  const name = populationName('createCells', world, 'cells', options.name);
  const { position = 'vec3f', ...others } = Object.fromEntries(
    checkEntries('createCells: attributes', options.attributes),
  );
  checkChoice('createCells: the type of position', position, ['vec3f', 'vec2f']);
  const attributes = declareOwnAttributes('createCells', `cells "${name}"`, { position, ...others });
  attributes[0] = { ...attributes[0], simulated: false };
  const cells = describePopulation(world, 'cells', name, attributes, FIRST_CELL_ID - 1);
  cells.slotCount = countCells('createCells', record);
  const attached = findGpu(world);
  if (attached) checkColumns(attached, cells, cells.slotCount);

  const placedOn = statePer((_: Gpu) => ({ counts: '', version: -1 }));
  const place = (gpu: Gpu): void => {
    if (record.isRemoved) return;
    const placed = placedOn(gpu);
    if (!membershipOf(gpu, cells).catchUp) Object.assign(placed, { counts: '', version: -1 });
    const count = countCells(`The ${cells.label} stay as they were`, record);
    if (placed.counts !== `${record.shape.cells}`) restart(gpu, cells, count);
    placed.counts = `${record.shape.cells}`;
    const frame = prepareGrid(gpu, record, 0);
    if (placed.version === frame.version) return;
    placed.version = frame.version;
    const columns = [cells.memberColumn, cells.entityColumn, attributes[0].column];
    const resources = [membershipOf(gpu, cells).headcount, ...columns.map((column) => writeColumn(gpu, column))];
    dispatch(gpu, placeCellsKernel(gpu, position), count, [frame.uniforms], resources);
  };
  registerPopulation(cells);
  cells.cleanups.add(addTask(world, 'placeCells', place));
  return cells.handle as Particles<Name | 'position', Exclude<Name, 'position'>>;
}

function countCells(what: string, grid: Grid): number {
  const { space, cells } = currentShape(grid);
  if (space === 'endless') throw new Error(`${what}: grid ${grid.eid} is endless. Give it a size.`);
  return cells[0] * cells[1] * cells[2];
}

function restart(gpu: Gpu, cells: Population, count: number): void {
  checkColumns(gpu, cells, count);
  cells.slotCount = count;
  growColumns(gpu, cells);
  const columns = [...[...cells.attributes.values()].map(({ column }) => column), ...privateColumnsOf(gpu, cells)];
  for (const column of columns) recorderOf(gpu).clear(writeColumn(gpu, column));
  const membership = membershipOf(gpu, cells);
  const { buffer, views, start } = recorderOf(gpu).arena.allocate(1);
  views.u[start] = count;
  recorderOf(gpu).copy(buffer, start * 4, membership.headcount, COUNT_OFFSET, 4);
  Object.assign(membership, { bound: count, version: membership.version + 1, catchUp: () => true });
}
