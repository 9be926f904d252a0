import type { QueryTerm, World } from 'bitecs';
import {
  type AttributeType,
  createChecks,
  type NumberRule,
  type Param,
  type Particles,
  type StagePlace,
} from '../api.ts';

/** What every ready-made stage takes. */
export interface ReadyMadeOptions<Sets = Particles> extends StagePlace {
  /** A set or a pool. */
  particles: Sets;
  /** What errors and timings call it. Default: its kind and the name of its particles. */
  name?: string;
}

export interface ColliderChoice {
  /** Only the colliders that match, as in `[Wall, Not(Open)]`. Default: all in the world. */
  colliders?: QueryTerm[];
}

/** The first values of a stage's live parameters, which are given among its options. */
export type FirstValues<Params> = { [Name in keyof Params]?: Readonly<Params[Name]> };

/** Each parameter's default, and what its numbers have to be. */
type Defaults<Params> = { [Name in keyof Params]-?: [value: Params[Name], rule: NumberRule] };

/** Stands for "no limit", since a parameter has to be finite. Its square still fits an `f32`. */
export const UNLIMITED = 1e18;

/** A name for a stage's own state, which none of the game's attributes has. */
export const spareName = (particles: Particles, name: string): string =>
  Object.hasOwn(particles.attributes, name) ? spareName(particles, `${name}2`) : name;

/** Checks what all ready-made stages have in common. Errors start with the name of the `caller`. */
export function readSettings(caller: string, world: World, options: ReadyMadeOptions) {
  const check = createChecks(world, caller);
  const particles = options?.particles;
  const has = (name: string): boolean => Object.hasOwn(particles.attributes, name);
  const need = (name: string, ...types: AttributeType[]): AttributeType => check.attribute(particles, name, ...types);
  const vector = need('position', 'vec3f', 'vec2f');
  const axes = vector === 'vec2f' ? 2 : 3;

  /** Refuses options that are neither parameters nor among the `others`. */
  function params<Params>(defaults: Defaults<Params>, others: string[]): Record<string, Param> {
    check.options(options, ['particles', 'name', 'group', 'before', 'after', ...others, ...Object.keys(defaults)]);
    const entries = Object.entries<[unknown, NumberRule]>(defaults).map(([name, [fallback, rule]]) => {
      const value = options[name as keyof ReadyMadeOptions] ?? fallback;
      return typeof fallback === 'number'
        ? [name, { type: 'f32', value, check: (next: unknown) => check.number(name, next, rule) }]
        : [name, { type: vector, value, check: (next: unknown) => check.vector(name, next, axes, rule) }];
    });
    return Object.fromEntries(entries);
  }

  const { name, group, before, after } = options;
  return {
    check,
    particles,
    axes,
    vector,
    has,
    need,
    params,
    /** A vector cut to the particles' two or three axes. */
    fit: (...values: number[]): number[] => values.slice(0, axes),
    place: (kind: string) => ({ name: name ?? `${kind} of ${particles.name}`, group, before, after }),
    /** Declares `ownMass()`, for a stage with `params.restDensity`, given the WGSL of a particle's volume. */
    weighing: (volume: string, isGiven = particles.attributes.mass === 'f32'): string =>
      `\nfn ownMass() -> f32 { return ${isGiven ? 'me.mass' : `params.restDensity * ${volume}`}; }`,
    /** WGSL that lets one shader serve both two and three axes. */
    vectors: /* wgsl */ `
      alias Vector = ${vector};
      fn widen(v: Vector) -> vec3f { return ${axes === 2 ? 'vec3f(v, 0.0)' : 'v'}; }
      fn narrow(v: vec3f) -> Vector { return ${axes === 2 ? 'v.xy' : 'v'}; }
      fn limit(v: Vector, most: f32) -> Vector { return v * min(1.0, most / max(length(v), 1e-18)); }
      fn direction(v: Vector) -> Vector { return v / max(length(v), 1e-18); }`,
  };
}
