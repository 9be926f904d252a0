import {
  checkEntity,
  checkNumber,
  checkOptions,
  ensurePose,
  getComponents,
  isAlive,
  type Particles,
  readClock,
  recordsOf,
  slotOf,
} from '@tessera-ecs/core/internal';
import { addComponent, type EntityId, removeComponent, type World } from 'bitecs';
import type { Param } from '../stages/options.ts';
import { describeRecipe, type Recipe, reviseRecipe } from '../stages/recipe/recipe.ts';
import { draftShader } from '../stages/stage.ts';
import { describeBirth } from './birth.wgsl.ts';
import { type Emitter, followEmitter, orderEmission, placeBurst } from './emission.ts';
import { poolOf } from './pool.ts';
import { checkShape, type EmitterShape } from './shape.ts';

/** Which pool an emitter fills, how fast, where, and with what values. */
export interface EmitterOptions {
  /** The pool that it fills. */
  particles: Particles;
  /** Particles a second. Default: 0, for an emitter of bursts alone. */
  rate?: number;
  /** Default: `'point'`. */
  shape?: EmitterShape;
  /**
   * Sets a newborn's first values. `me` starts as zeros, with `position` within the shape, and `emitter` has
   * `position`, `rotation` (a `mat3x3f`), and `index` and `count` within the batch.
   */
  wgsl?: string;
  /** WGSL declarations that `wgsl` uses. */
  functions?: string;
  /** As a stage's. Change their values with `setEmitter`, or for one burst with `emitBurst`. */
  params?: Record<string, Param>;
  /** Picks the places within the shape, and what `random()` gives. Default: 0. */
  seed?: number;
}

/** New values for some of an emitter's parameters. */
export type ParamChanges = Record<string, number | ArrayLike<number>>;

/** What `setEmitter` takes. Whatever is left out stays as it is. */
export type EmitterChanges = Omit<EmitterOptions, 'particles' | 'params'> & { params?: ParamChanges };

const CHANGES = ['rate', 'shape', 'wgsl', 'functions', 'params', 'seed'];

const emittersOf = recordsOf<Emitter & { release(): void }>('Emitter', { release: (emitter) => emitter.release() });

function emitterOf(caller: string, world: World, eid: EntityId): Emitter {
  const emitter = emittersOf(world).get(eid);
  if (!emitter) throw new Error(`${caller}: entity ${eid} is no emitter. Give one that addEmitter has returned.`);
  return emitter;
}

/** Makes an entity give birth to particles of a pool, at its pose: `rate` times a second, and at each `emitBurst`. */
export function addEmitter(world: World, eid: EntityId, options: EmitterOptions): EntityId {
  checkEntity('addEmitter', world, eid);
  checkOptions('addEmitter', options, ['particles', ...CHANGES]);
  if (emittersOf(world).has(eid))
    throw new Error(`addEmitter: entity ${eid} is an emitter already. Change it with setEmitter.`);
  const { particles, rate = 0, shape = 'point', wgsl = '', ...code } = options;
  const pool = poolOf('addEmitter: particles', world, particles);
  const birth = describeBirth(pool.handle.attributes.position);
  const recipe = describeRecipe(
    { label: `Emitter ${eid}`, population: pool, events: [], birth },
    { ...code, wgsl, writes: pool.handle.writable },
  );
  draftShader(recipe);
  const emitter: Emitter = { eid, pool, recipe, spread: checkShape('addEmitter', shape), cursor: 0 };
  const { Emitter } = getComponents(world);
  Emitter.rate[slotOf(world, eid)] = checkNumber('addEmitter: rate', rate, 'nonNegative');

  let owed = 0;
  const supply = (): void => {
    // A rate that a system has made negative or NaN emits nothing.
    const due = Emitter.rate[slotOf(world, eid)] * readClock(world).delta;
    if (due > 0 && due < Infinity) owed += due;
    const count = Math.floor(owed + 1e-6);
    owed -= count;
    orderEmission(emitter, count, emitter.recipe.params.current(), followEmitter);
  };
  const goWithPool = (): void => {
    if (isAlive(world, eid)) removeComponent(world, eid, Emitter);
  };
  const release = (): void => {
    emitter.isRemoved = true;
    pool.suppliers.delete(supply);
    pool.cleanups.delete(goWithPool);
  };
  pool.suppliers.add(supply);
  pool.cleanups.add(goWithPool);
  emittersOf(world).set(eid, Object.assign(emitter, { release }));
  ensurePose(world, eid);
  addComponent(world, eid, Emitter);
  return eid;
}

/** Changes some of an emitter's options, or the values of some of its parameters. */
export function setEmitter(world: World, eid: EntityId, changes: EmitterChanges): void {
  const emitter = emitterOf('setEmitter', world, eid);
  checkOptions('setEmitter', changes, CHANGES);
  const { rate, shape, params = {}, ...code } = changes;
  if (rate !== undefined) checkNumber('setEmitter: rate', rate, 'nonNegative');
  const spread = shape === undefined ? emitter.spread : checkShape('setEmitter', shape);
  const recipe: Recipe = Object.keys(code).length > 0 ? reviseRecipe(emitter.recipe, code) : emitter.recipe;
  if (recipe !== emitter.recipe) draftShader(recipe);
  Object.assign(recipe.params.live, recipe.params.check(params));
  Object.assign(emitter, { spread, recipe });
  if (rate !== undefined) getComponents(world).Emitter.rate[slotOf(world, eid)] = rate;
}

/**
 * Emits `count` particles in the next frame, with the pose and the parameters as they are at this call.
 * `params` overrides some for this burst alone. An emitter on a socket bursts where the socket is in that frame.
 */
export function emitBurst(world: World, eid: EntityId, count: number, params: ParamChanges = {}): void {
  const emitter = emitterOf('emitBurst', world, eid);
  checkNumber('emitBurst: count', count, 'whole');
  const { check, current } = emitter.recipe.params;
  orderEmission(emitter, count, structuredClone(current(check(params))), placeBurst);
}
