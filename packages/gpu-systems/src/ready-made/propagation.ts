import { checkNumber, checkOptions, checkVector, show, statePer, widthOf } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { addStage } from '../add-stage.ts';
import type { Stage } from '../stages/options.ts';
import { type FirstValues, type ReadyMadeOptions, readSettings } from './settings.ts';

/** Each can be given as an option, and set later through `params`. */
export interface PropagationStageParams {
  /** How far it jumps each time that the stage runs. Default: 1. */
  radius: number;
  /** `strength` falls by a factor of e this many times a second. Default: 1. */
  fade: number;
  /** Particles with at least this strength pass it on. Default: 0.5. */
  passAbove: number;
  /** Particles with at most this strength catch it. The gap keeps a wave from running back. Default: 0.05. */
  catchBelow: number;
}

/** The particles need an `f32` attribute `strength`. */
export interface PropagationStageOptions extends ReadyMadeOptions, FirstValues<PropagationStageParams> {
  grid: EntityId;
  /** What spreads along with `strength`, such as `'color'`. It can be of any type. */
  attribute?: string;
}

/** Where a wave begins. It takes those within reach whatever their strength. */
export interface PropagationStart {
  position: ArrayLike<number>;
  /** Every particle this close to `position` catches it. Default: the stage's `radius`. */
  radius?: number;
  /** What they get for the stage's `attribute`. */
  value?: number | ArrayLike<number>;
}

/** For each stage, what checks a start and queues it. */
const startersOf = /* @__PURE__ */ statePer((_: World) => new WeakMap<object, (start: PropagationStart) => void>());

/**
 * Spreads a value from neighbour to neighbour. A particle that catches it has a `strength` of 1, which then fades.
 * It jumps once each time that the stage runs: put it in a group with `fixedStep` to choose the pace.
 */
export function addPropagationStage(world: World, options: PropagationStageOptions): Stage<PropagationStageParams> {
  const { particles, axes, fit, need, params, place } = readSettings('addPropagationStage', world, options);
  const { grid, attribute } = options;
  need('strength', 'f32');
  const type = attribute === undefined ? 'f32' : need(attribute);
  const blank = widthOf(type) === 1 ? 0 : Array(widthOf(type)).fill(0);
  const take = (value: string): string => `me.strength = 1.0; ${attribute ? `me.${attribute} = ${value};` : ''}`;
  const waiting: object[] = [];

  const stage: Stage = addStage(world, {
    ...place('propagation'),
    particles,
    grid,
    neighbors: { radius: 'params.radius' },
    writes: attribute ? ['strength', attribute] : ['strength'],
    params: {
      ...params<PropagationStageParams>(
        { radius: [1, 'positive'], fade: [1, 'nonNegative'], passAbove: [0.5, 'share'], catchBelow: [0.05, 'share'] },
        ['grid', 'attribute'],
      ),
      startPosition: fit(0, 0, 0),
      startRadius: 0,
      startValue: { type, value: blank },
    },
    beforeFrame: () => Object.assign(stage.params, waiting.shift() ?? { startRadius: 0 }),
    wgsl: /* wgsl */ `
      if (distance(me.position, params.startPosition) < params.startRadius) {
        ${take('params.startValue')}
        return;
      }
      let canCatch = me.strength <= params.catchBelow;
      me.strength *= exp(-params.fade * time.delta);
      if (!canCatch) { return; }
      var closest = params.radius;
      for (other in neighbors) {
        if (other.strength >= params.passAbove && other.distance <= closest) {
          closest = other.distance;
          ${take(`other.${attribute}`)}
        }
      }`,
  });

  startersOf(world).set(stage, ({ position, radius = stage.params.radius, value }) => {
    if (!attribute && value !== undefined)
      throw new Error(
        `startPropagation: "${stage.name}" spreads strength alone. Give it an attribute, or leave out value.`,
      );
    const [what, rule] = ['startPropagation: value', /u/.test(type) ? 'whole' : 'finite'] as const;
    waiting.push({
      startPosition: checkVector('startPropagation: position', position, axes),
      startRadius: checkNumber('startPropagation: radius', radius, 'positive'),
      startValue:
        blank === 0 ? checkNumber(what, attribute ? value : 0, rule) : checkVector(what, value, widthOf(type), rule),
    });
  });
  return stage as Stage<PropagationStageParams>;
}

/** Starts a wave in the next frame that the stage runs in. Several starts take a frame each. */
export function startPropagation(world: World, stage: Stage<PropagationStageParams>, start: PropagationStart): void {
  const queue = startersOf(world).get(stage);
  if (!queue)
    throw new Error(
      `startPropagation: the stage is ${show(stage?.name ?? stage)}. Give what addPropagationStage returned for this world.`,
    );
  checkOptions('startPropagation', start, ['position', 'radius', 'value']);
  queue(start);
}
