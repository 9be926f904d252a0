import { checkNumber } from '@tessera-ecs/core/internal';
import type { Context } from '../code/context.ts';
import type { Resource, ResourceKind } from './resource.ts';

/** Each particle has a stream of its own for each run, so the numbers do not depend on the order of threads. */
const GENERATOR = /* wgsl */ `
var<private> tessera_stream: u32;

// The output function of the PCG family, RXS M XS.
fn tessera_mix(state: u32) -> u32 {
  let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
  return (word >> 22u) ^ word;
}

fn tessera_seed(entity: u32) {
  tessera_stream = tessera_mix(entity + tessera_mix(tessera_run.turn + tessera_mix(tessera_run.seed + 1u)));
}

fn tessera_random() -> f32 {
  tessera_stream = tessera_stream * 747796405u + 2891336453u;
  return f32(tessera_mix(tessera_stream) >> 8u) / 16777216.0;
}

fn tessera_random3() -> vec3f {
  return vec3f(tessera_random(), tessera_random(), tessera_random());
}

fn tessera_randomDirection() -> vec3f {
  let height = 2.0 * tessera_random() - 1.0;
  let angle = 6.2831853 * tessera_random();
  return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height);
}`;

const PUBLIC = { random: 'f32', random3: 'vec3f', randomDirection: 'vec3f' };

/** `random()` and its kin. */
export const random: ResourceKind<Resource & { seed: number }> = {
  options: ['seed'],
  describe({ label }, given, old) {
    const seed = given.seed === undefined ? (old?.seed ?? 0) : checkNumber(`${label}: seed`, given.seed, 'whole');
    return { seed, declare: (context) => declareRandom(context, seed) };
  },
};

function declareRandom(context: Context, seed: number): string {
  const { used, bindings } = context;
  const named = Object.entries(PUBLIC).filter(([name]) => used.has(name));
  if (named.length === 0 && !used.has('tessera_random')) return '';
  context.needsEntity = true;
  context.enter.push('tessera_seed(tessera_entity);');
  bindings.value('seed', 'u32', () => seed);
  bindings.value('turn', 'u32', ({ turn }) => turn);
  return [GENERATOR, ...named.map(([name, type]) => `fn ${name}() -> ${type} { return tessera_${name}(); }`)].join(
    '\n',
  );
}
