import type { World } from 'bitecs';
import { collectEvents } from './answers/events.ts';
import type { EventTypes, Param, Stage, StageOptions } from './stages/options.ts';
import { addPlainStage } from './stages/stage.ts';

/**
 * Adds WGSL that runs once for each particle, every frame, after the stages added before it. It sees every other
 * particle as it was before the stage began, and writes only its own.
 */
export function addStage<
  Writable extends string,
  Params extends Record<string, Param> = Record<never, never>,
  const Events extends EventTypes = Record<never, never>,
>(world: World, options: StageOptions<Writable, Params, Events>): Stage<Params, Events> {
  const stage = addPlainStage(world, options);
  for (const type of stage.versions.newest.resources.events.types) collectEvents(world, type);
  return stage.handle as Stage<Params, Events>;
}
