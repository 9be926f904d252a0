import type { Space } from '../buckets.ts';
import { WALK } from '../walk.wgsl.ts';
import { BOXED } from './boxed.wgsl.ts';
import { LOCATE, SEARCH } from './common.wgsl.ts';
import { ENDLESS, SPARSE } from './hashed.wgsl.ts';
import { PERIODIC } from './periodic.wgsl.ts';

const SPACES = { boxed: BOXED, periodic: PERIODIC, sparse: SPARSE, endless: ENDLESS };

/** The WGSL that finds a point's cell and bucket. It needs the uniform `tessera_grid`. */
export const locateCode = (space: Space): string => LOCATE + SPACES[space].locate;

/** The WGSL that finds the buckets around a point, on top of `locateCode`. */
export const searchCode = (space: Space): string => SEARCH + SPACES[space].search + WALK;

/** Whether `tessera_row` may give a second range of buckets. */
export const hasSplitRows = (space: Space): boolean => space !== 'boxed';
