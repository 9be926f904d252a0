import type { AttributeType } from '@tessera-ecs/core/internal';
import { CENSUS, CENSUS_STRUCT } from '../columns/census.wgsl.ts';
import { storedType } from '../columns/column-buffer.ts';
import { type Binding, defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

export const TRAIL_UNIFORMS = /* @__PURE__ */ defineStruct({ longest: 'f32', back: 'f32' });

export type TrailPart = 'begin' | 'end' | 'rewind';

/**
 * During a step a trail holds where the step began, with a w of 1. After it, it holds the way from there. A birth,
 * a push or a teleport zeroes it, which at either time means no motion.
 */
export const trailKernel = /* @__PURE__ */ defineKernel((position: AttributeType, part: TrailPart) => {
  const positions = `array<${storedType(position)}>`;
  const isPlanar = position === 'vec2f';
  const point = isPlanar ? 'vec3f(positions[slot], 0.0)' : 'positions[slot].xyz';
  const way = isPlanar ? 'trails[slot].xy' : 'trails[slot]';
  const statements = {
    begin: `trails[slot] = vec4f(${point}, 1.0);`,
    end: /* wgsl */ `
      let way = ${point} - trails[slot].xyz;
      trails[slot] = select(vec4f(), vec4f(way, 0.0), trails[slot].w == 1.0 && length(way) <= trail.longest);`,
    rewind: `drawn[slot] -= ${way} * trail.back;\n  before[slot] -= ${way};`,
  };
  const own: Record<string, Binding> =
    part === 'rewind'
      ? { drawn: ['read_write', positions], before: ['read_write', positions] }
      : { positions: ['read', positions] };
  return {
    label: `${part} a trail`,
    uniforms: { trail: TRAIL_UNIFORMS },
    bindings: { census: CENSUS, members: ['read', 'array<u32>'], trails: ['read_write', 'array<vec4f>'], ...own },
    code:
      CENSUS_STRUCT + eachThread(`if (i >= census.count) { return; }\n  let slot = members[i];\n  ${statements[part]}`),
  };
});
