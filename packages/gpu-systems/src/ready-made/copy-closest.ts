import type { EntityId, World } from 'bitecs';
import { addStage, type Particles, type SearchOptions, type Stage } from '../api.ts';
import { type ReadyMadeOptions, readSettings } from './settings.ts';

/** Give `radius`, which can be set later as `stage.radius`, or `reach`. With `most`, a crowd gives the closest of a sample. */
export interface CopyClosestStageOptions extends ReadyMadeOptions, Pick<SearchOptions, 'radius' | 'reach' | 'most'> {
  grid: EntityId;
  /** The set to copy from. */
  from: Particles;
  /** One that both sets have, with the same type. Default: `'color'`. */
  attribute?: string;
  /** An `i32` attribute that is given the index of the closest in `from`, or −1. */
  index?: string;
}

/** Gives each particle an attribute of the closest particle of another set. With none in reach, its own stays. */
export function addCopyClosestStage(world: World, options: CopyClosestStageOptions): Stage<Record<never, never>> {
  const { particles, need, params, place } = readSettings('addCopyClosestStage', world, options);
  const { grid, from, radius, reach, most, index, attribute = 'color' } = options;
  readSettings('addCopyClosestStage: from', world, { particles: from }).need(attribute, need(attribute));
  if (index) need(index, 'i32');
  return addStage(world, {
    ...place('copy closest'),
    particles,
    grid,
    neighbors: { of: from, radius, reach, most, nearest: 1 },
    writes: index ? [attribute, index] : [attribute],
    params: params({}, ['grid', 'from', 'radius', 'reach', 'most', 'attribute', 'index']),
    wgsl: /* wgsl */ `
      ${index ? `me.${index} = -1;` : ''}
      for (other in neighbors) {
        me.${attribute} = other.${attribute};
        ${index ? `me.${index} = other.index;` : ''}
      }`,
  });
}
