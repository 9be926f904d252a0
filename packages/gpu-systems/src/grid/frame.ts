import { currentShape, type Grid, type GridShape, ORIGIN, statePer } from '@tessera-ecs/core/internal';
import { type Anchor, copyAnchor, hasPose, type Placement, placementOf } from '../anchors/placement.ts';
import type { Slice } from '../device/arena.ts';
import type { Gpu } from '../device/gpu.ts';
import type { UniformValue } from '../device/layout.ts';
import { recorderOf } from '../device/recorder.ts';
import type { Buckets } from './buckets.ts';
import { planBuckets } from './buckets.ts';
import { GRID_UNIFORMS, gridValues } from './uniforms.ts';

/** A grid as shaders see it at one point of a frame. */
export interface GridFrame {
  shape: GridShape;
  buckets: Buckets;
  placement: Placement;
  values: Record<string, UniformValue>;
  uniforms: Slice;
  /** The recorder's frame that `uniforms` belongs to. */
  recordedIn: number;
  /** Rises when a table that was filled before is no longer valid. */
  version: number;
}

interface GridState {
  current?: GridFrame;
  /** The largest population that the buckets were planned for. */
  particles: number;
}

const statesOf = statePer((_: Gpu) => statePer((_: Grid): GridState => ({ particles: 0 })));

const isSamePlace = (a: Placement, b: Placement): boolean =>
  a.position.every((value, axis) => value === b.position[axis]) &&
  a.rotation.every((value, axis) => value === b.rotation[axis]) &&
  a.anchor?.buffer === b.anchor?.buffer &&
  a.anchor?.offset === b.anchor?.offset &&
  a.anchor?.version === b.anchor?.version;

/** `particles` is the size of the largest population about to be sorted into it. */
export function prepareGrid(gpu: Gpu, grid: Grid, particles: number): GridFrame {
  const state = statesOf(gpu)(grid);
  const { current: old } = state;
  const recordedIn = recorderOf(gpu).frame;
  const shape = currentShape(grid);
  const placement = placeGrid(gpu, grid, state);
  const isOutgrown = particles > state.particles;
  if (isOutgrown) state.particles = 2 ** Math.ceil(Math.log2(particles));
  const buckets = old?.shape === shape && !isOutgrown ? old.buckets : planBuckets(shape, state.particles);
  const isSame = old?.buckets === buckets && isSamePlace(old.placement, placement);
  if (isSame && old.recordedIn === recordedIn) return old;
  const values = isSame ? old.values : gridValues(shape, buckets, placement);
  const uniforms = sendUniforms(gpu, values, placement.anchor);
  state.current = {
    shape,
    buckets,
    placement,
    values,
    uniforms,
    recordedIn,
    version: (old?.version ?? 0) + (isSame ? 0 : 1),
  };
  return state.current;
}

/** The uniforms of a grid as it was at some earlier point. */
export function uniformsAgain(gpu: Gpu, grid: Grid, frame: GridFrame): Slice {
  if (frame.recordedIn === recorderOf(gpu).frame) return frame.uniforms;
  return sendUniforms(gpu, frame.values, frame.placement.anchor && placementOf(gpu, grid.eid).anchor);
}

function sendUniforms(gpu: Gpu, values: GridFrame['values'], anchor?: Anchor): Slice {
  const recorder = recorderOf(gpu);
  const uniforms = recorder.uniforms(GRID_UNIFORMS, values);
  if (anchor) copyAnchor(recorder.encoder(), anchor, uniforms.buffer, uniforms.start * 4);
  return uniforms;
}

/** A grid without a usable pose stays where it was, so that its stages go on. */
function placeGrid(gpu: Gpu, grid: Grid, state: GridState): Placement {
  const placement = placementOf(gpu, grid.eid);
  if (hasPose(gpu, grid, placement, `Grid ${grid.eid} stays where it was`)) return placement;
  const { position, rotation } = state.current?.placement ?? ORIGIN;
  return { position, rotation };
}
