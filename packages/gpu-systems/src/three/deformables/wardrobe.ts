import { statePerWorld } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { BufferGeometry, Matrix3, Object3D, Quaternion } from 'three/webgpu';
import { Ranges } from '../../deformables/ranges.ts';
import type { Deformable } from '../../deformables/record.ts';
import type { Gpu } from '../../device/gpu.ts';
import { findHandles, type Handles } from './handles.ts';
import { Shelf } from './shelf.ts';
import { packStencils } from './stencils.ts';

/** Numbers that never change, in rows of four, and the first of their rows in the one buffer that holds all such. */
export interface Table {
  start: number;
  values: Float32Array<ArrayBuffer>;
}

/** What all deformables with the same figure share. */
export interface Pattern {
  handles: Handles;
  stencils: Table;
  embeddings: Shelf<Table>;
  /** For meshes that are given none, by a rope's thickness. */
  geometries: Shelf<BufferGeometry>;
}

/** A mesh that shows a deformable. */
export interface Wearer {
  eid: EntityId;
  deformable: Deformable;
  pattern: Pattern;
  embedding: Table;
  firstWarp: number;
  /** From its geometry's space to the figure's. */
  toFigure: Matrix3;
  /** That which its tube was made for, if it is one. */
  thickness?: number;
  /** Where its warps have been written, and for a rope the entity's rotation then. */
  warpedOn?: Gpu;
  rotation: Quaternion;
}

/** All that a world draws of its deformables. */
export interface Wardrobe {
  wearers: Map<Object3D, Wearer>;
  patterns: Shelf<Pattern>;
  tables: Set<Table>;
  /** Those that no frame has uploaded yet. */
  newTables: Set<Table>;
  tableRows: Ranges;
  warpRows: Ranges;
  /** The warps have changed since they were last drawn. */
  isUnseen: boolean;
}

/** They reach the vertex shader as floats, which count exactly this far. */
const MOST_ROWS = 2 ** 24;

export const wardrobeOf = /* @__PURE__ */ statePerWorld((): Wardrobe => {
  const wardrobe: Wardrobe = {
    wearers: new Map(),
    patterns: new Shelf(({ stencils }) => removeTable(wardrobe, stencils)),
    tables: new Set(),
    newTables: new Set(),
    tableRows: new Ranges(MOST_ROWS, 'rows of 16 bytes for the shapes of deformable meshes'),
    warpRows: new Ranges(MOST_ROWS, 'rows of 16 bytes for the motion of deformable meshes'),
    isUnseen: false,
  };
  return wardrobe;
});

export function addTable(wardrobe: Wardrobe, values: Table['values']): Table {
  const table = { start: wardrobe.tableRows.take('Drawing a deformable', values.length / 4), values };
  wardrobe.tables.add(table);
  wardrobe.newTables.add(table);
  return table;
}

function removeTable(wardrobe: Wardrobe, table: Table): void {
  wardrobe.tables.delete(table);
  wardrobe.newTables.delete(table);
  wardrobe.tableRows.free(table.start, table.values.length / 4);
}

export function borrowPattern(world: World, { figure, kind }: Deformable, releases: (() => void)[]): Pattern {
  const wardrobe = wardrobeOf(world);
  const create = (): Pattern => {
    const handles = findHandles(figure, kind === 'rope');
    return {
      handles,
      stencils: addTable(wardrobe, packStencils(handles)),
      embeddings: new Shelf((table) => removeTable(wardrobe, table)),
      geometries: new Shelf((geometry) => geometry.dispose()),
    };
  };
  return wardrobe.patterns.borrow([figure.positions, figure.indices, figure.pointOfVertex], create, releases);
}
