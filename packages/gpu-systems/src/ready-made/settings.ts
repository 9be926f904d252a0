import type { AttributeType, Particles } from '@tessera-ecs/core';
import {
  checkNumber,
  checkOptions,
  checkVector,
  listNearest,
  type NumberRule,
  populationOf,
  show,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import type { Param, StagePlace } from '../stages/options.ts';

/** What every ready-made stage takes. */
export interface ReadyMadeOptions extends StagePlace {
  /** A set or a pool. */
  particles: Particles;
  /** What errors and timings call it. Default: its kind and the name of its particles. */
  name?: string;
}

/** The first values of a stage's live parameters, which are given among its options. */
export type FirstValues<Params> = { [Name in keyof Params]?: Readonly<Params[Name]> };

/** Each parameter's default, and what its numbers have to be. */
type Defaults<Params> = { [Name in keyof Params]: [value: Params[Name], rule: NumberRule] };

/** Stands for "no limit", since a parameter has to be finite. Its square still fits an `f32`. */
export const UNLIMITED = 1e18;

/** Checks what all ready-made stages have in common. Errors start with the name of the `caller`. */
export function readSettings(caller: string, world: World, options: ReadyMadeOptions) {
  const { label, handle: particles } = populationOf(`${caller}: particles`, options?.particles, world);
  const has = (name: string): boolean => Object.hasOwn(particles.attributes, name);

  /** Throws unless the particles have the attribute, with one of these types if any are given. */
  function need(name: string, ...types: AttributeType[]): AttributeType {
    const type = particles.attributes[name];
    if (has(name) && (types.length === 0 || types.includes(type))) return type;
    const wanted = `${caller} needs ${types.join(' or ') || 'an attribute'} ${show(name)}`;
    if (has(name)) throw new Error(`${wanted}, and that of ${label} is ${type}. Change its type.`);
    const others = listNearest(String(name), Object.keys(particles.attributes));
    throw new Error(`${wanted}, and ${label} has only ${others}. Add it to the attributes.`);
  }

  const vector = need('position', 'vec3f', 'vec2f');
  const axes = vector === 'vec2f' ? 2 : 3;

  /** Refuses options that are neither parameters nor among the `others`. */
  function params<Params>(defaults: Defaults<Params>, others: string[]): Record<string, Param> {
    checkOptions(caller, options, [
      'particles',
      'name',
      'group',
      'before',
      'after',
      ...others,
      ...Object.keys(defaults),
    ]);
    const entries = Object.entries<[unknown, NumberRule]>(defaults).map(([name, [fallback, rule]]) => {
      const what = `${caller}: ${name}`;
      const value = options[name as keyof ReadyMadeOptions] ?? fallback;
      return typeof fallback === 'number'
        ? [name, { type: 'f32', value, check: (next: unknown) => checkNumber(what, next, rule) }]
        : [name, { type: vector, value, check: (next: unknown) => checkVector(what, next, axes, rule) }];
    });
    return Object.fromEntries(entries);
  }

  const { name, group, before, after } = options;
  return {
    caller,
    particles,
    axes,
    vector,
    has,
    need,
    params,
    /** A vector cut to the particles' two or three axes. */
    fit: (...values: number[]): number[] => values.slice(0, axes),
    place: (kind: string) => ({ name: name ?? `${kind} of ${particles.name}`, group, before, after }),
    /** WGSL that lets one shader serve both two and three axes. */
    vectors: /* wgsl */ `
      alias Vector = ${vector};
      fn widen(v: Vector) -> vec3f { return ${axes === 2 ? 'vec3f(v, 0.0)' : 'v'}; }
      fn narrow(v: vec3f) -> Vector { return ${axes === 2 ? 'v.xy' : 'v'}; }
      fn limit(v: Vector, most: f32) -> Vector { return v * min(1.0, most / max(length(v), 1e-18)); }
      fn direction(v: Vector) -> Vector { return v / max(length(v), 1e-18); }`,
  };
}

export type Settings = ReturnType<typeof readSettings>;
