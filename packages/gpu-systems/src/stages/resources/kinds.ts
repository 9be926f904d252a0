import { events } from './events.ts';
import { grid } from './grid.ts';
import { inputs } from './inputs.ts';
import { kills } from './kills.ts';
import { params } from './params.ts';
import { random } from './random.ts';
import { reads } from './reads.ts';
import { searches } from './searches.ts';
import { writes } from './writes.ts';

/** Every kind of resource. What they do before and after a dispatch, they do in this order. */
export const KINDS = {
  params,
  inputs,
  random,
  writes,
  grid,
  searches,
  reads,
  events,
  kills,
};

export type Resources = { readonly [Name in keyof typeof KINDS]: ReturnType<(typeof KINDS)[Name]['describe']> };
