import type { AttributeType } from '@tessera-ecs/core/internal';
import { storedType } from '../columns/column-buffer.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { defineKernel, eachThread } from '../device/kernel.ts';
import { GRID_UNIFORMS } from '../grid/uniforms.ts';

/** A cell's id is this plus its index, so that none is 0. */
export const FIRST_CELL_ID = 2 ** 26;

export const placeCellsKernel = /* @__PURE__ */ defineKernel((position: AttributeType) => ({
  label: 'place cells',
  uniforms: { grid: GRID_UNIFORMS },
  bindings: {
    headcount: HEADCOUNT,
    members: ['read_write', 'array<u32>'],
    ids: ['read_write', 'array<u32>'],
    positions: ['read_write', `array<${storedType(position)}>`],
  },
  code:
    HEADCOUNT_STRUCT +
    eachThread(/* wgsl */ `
  if (i >= headcount.count) { return; }
  members[i] = i;
  ids[i] = ${FIRST_CELL_ID}u + i;
  let splits = vec3i(grid.split, 1, 1);
  let counts = vec3u(grid.bins / splits);
  let edge = grid.bin * vec3f(splits);
  let corner = vec3f(vec3u(i, i / counts.x, i / (counts.x * counts.y)) % counts) * edge;
  // The box's face may cut the last cell.
  let center = (corner + min(corner + edge, grid.size)) / 2.0;
  let point = grid.anchor + grid.position + (grid.low + center) * grid.axes;
  positions[i] = ${position === 'vec2f' ? 'point.xy' : 'vec4f(point, 0.0)'};`),
}));
