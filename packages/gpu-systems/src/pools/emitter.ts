import {
  checkEntity,
  checkNumber,
  checkOptions,
  ensurePose,
  getComponents,
  isAlive,
  isPrefab,
  type Particles,
  type Records,
  readClock,
  recordsOf,
  removeComponent,
  show,
  slotOf,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { draftShader } from '../stages/build.ts';
import { newbornsDomain } from '../stages/domains/newborns.ts';
import type { Param } from '../stages/options.ts';
import { describeRecipe, type Recipe } from '../stages/recipe.ts';
import type { Params } from '../stages/resources/params.ts';
import { Versions } from '../stages/versions.ts';
import { type Emitter, followEmitter, orderEmission, placeBurst } from './emission.ts';
import { type Pool, poolOf } from './pool.ts';
import { checkShape, type EmitterShape, type Spread } from './shape.ts';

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

export const emittersOf: (world: World) => Records<Emitter & { release(): void }> = /* @__PURE__ */ recordsOf<
  Emitter & { release(): void }
>('Emitter', {
  release: (emitter) => emitter.release(),
  inherit({ pool, versions, spread }, world, eid) {
    const { newest } = versions;
    const { declared, values } = newest.resources.params.own;
    const params = Object.fromEntries(declared);
    const recipe = describeRecipe({ ...newest, label: `Emitter ${eid}` }, { params }, newest);
    Object.assign(recipe.resources.params.own.values, structuredClone(values));
    enterEmitter(world, eid, pool, recipe, spread);
  },
});

function emitterOf(caller: string, world: World, eid: EntityId): Emitter {
  const emitter = emittersOf(world).get(eid);
  if (!emitter) throw new Error(`${caller}: entity ${show(eid)} is no emitter. Give one that addEmitter has returned.`);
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
  const label = `Emitter ${eid}`;
  // A burst may outlive its emitter, so the pool owns what it needs.
  const recipe = describeRecipe(
    { world, name: label, label, owner: pool, domain: newbornsDomain(pool), scopes: [] },
    { ...code, wgsl, writes: pool.handle.writable },
  );
  draftShader(recipe);
  const spread = checkShape('addEmitter', shape);
  getComponents(world).Emitter.rate[slotOf(world, eid)] = checkNumber('addEmitter: rate', rate, 'nonNegative');
  enterEmitter(world, eid, pool, recipe, spread);
  return eid;
}

function enterEmitter(world: World, eid: EntityId, pool: Pool, recipe: Recipe, spread: Spread): void {
  const { Emitter } = getComponents(world);
  const emitter: Emitter = { eid, pool, versions: new Versions(), spread, cursor: 0 };
  let owed = 0;
  const supply = (): void => {
    // A rate that a system has made negative or NaN emits nothing.
    const due = Emitter.rate[slotOf(world, eid)] * readClock(world).delta;
    if (due > 0 && due < Infinity) owed += due;
    const count = Math.floor(owed + 1e-6);
    owed -= count;
    orderEmission(emitter, count, paramsOf(emitter).values, followEmitter);
  };
  const goWithPool = (): void => {
    if (isAlive(world, eid)) removeComponent(world, eid, Emitter);
  };
  const release = (): void => {
    emitter.isRemoved = true;
    pool.suppliers.delete(supply);
    pool.cleanups.delete(goWithPool);
  };
  emitter.versions.set([recipe]);
  if (!isPrefab(world, eid)) pool.suppliers.add(supply);
  pool.cleanups.add(goWithPool);
  ensurePose(world, eid);
  emittersOf(world).add(eid, Object.assign(emitter, { release }));
}

const paramsOf = ({ versions }: Emitter): Params => versions.newest.resources.params.own;

/**
 * Changes some of an emitter's options, or the values of some of its parameters. If new code does not compile, the
 * error goes to `onError` and the old code goes on.
 */
export function setEmitter(world: World, eid: EntityId, changes: EmitterChanges): void {
  const emitter = emitterOf('setEmitter', world, eid);
  checkOptions('setEmitter', changes, CHANGES);
  const { rate, shape, params = {}, ...code } = changes;
  if (rate !== undefined) checkNumber('setEmitter: rate', rate, 'nonNegative');
  const spread = shape === undefined ? emitter.spread : checkShape('setEmitter', shape);
  const { versions } = emitter;
  const recipe = Object.keys(code).length > 0 ? describeRecipe(versions.newest, code, versions.newest) : undefined;
  if (recipe) draftShader(recipe);
  Object.assign(paramsOf(emitter).values, paramsOf(emitter).check(params));
  if (recipe) versions.set([recipe, ...versions.all]);
  emitter.spread = spread;
  if (rate !== undefined) getComponents(world).Emitter.rate[slotOf(world, eid)] = rate;
}

/**
 * Emits `count` particles in the next frame, with the pose and the parameters as they are at this call.
 * `params` overrides some for this burst alone. An emitter on a socket bursts where the socket is in that frame.
 */
export function emitBurst(world: World, eid: EntityId, count: number, params: ParamChanges = {}): void {
  const emitter = emitterOf('emitBurst', world, eid);
  checkNumber('emitBurst: count', count, 'whole');
  if (emittersOf(world).prefabs.has(eid)) throw new Error(`emitBurst: entity ${eid} is a prefab. Give an instance.`);
  orderEmission(emitter, count, paramsOf(emitter).check(params), placeBurst);
}
