import type { AttributeType } from '@tessera-ecs/core/internal';
import { storedType } from '../columns/column-buffer.ts';
import { HEADCOUNT, HEADCOUNT_STRUCT } from '../columns/headcount.wgsl.ts';
import { type Binding, defineKernel, eachThread } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';

export const LAST_STEP_UNIFORMS = /* @__PURE__ */ defineStruct({ longest: 'f32', back: 'f32' });

export type LastStepPart = 'begin' | 'end' | 'rewind';

/**
 * During a step `ways` holds where the step began, with a w of 1. After it, it holds the way from there. A birth,
 * a push or a teleport zeroes it, which at either time means no motion.
 */
export const lastStepKernel = /* @__PURE__ */ defineKernel((position: AttributeType, part: LastStepPart) => {
  const positions = `array<${storedType(position)}>`;
  const isPlanar = position === 'vec2f';
  const point = isPlanar ? 'vec3f(positions[slot], 0.0)' : 'positions[slot].xyz';
  const way = isPlanar ? 'ways[slot].xy' : 'ways[slot]';
  const statements = {
    begin: `ways[slot] = vec4f(${point}, 1.0);`,
    end: /* wgsl */ `
      let way = ${point} - ways[slot].xyz;
      ways[slot] = select(vec4f(), vec4f(way, 0.0), ways[slot].w == 1.0 && length(way) <= step.longest);`,
    rewind: `drawn[slot] -= ${way} * step.back;\n  before[slot] -= ${way};`,
  };
  const own: Record<string, Binding> =
    part === 'rewind'
      ? { drawn: ['read_write', positions], before: ['read_write', positions] }
      : { positions: ['read', positions] };
  return {
    label: `${part} a last step`,
    uniforms: { step: LAST_STEP_UNIFORMS },
    bindings: { headcount: HEADCOUNT, members: ['read', 'array<u32>'], ways: ['read_write', 'array<vec4f>'], ...own },
    code:
      HEADCOUNT_STRUCT +
      eachThread(`if (i >= headcount.count) { return; }\n  let slot = members[i];\n  ${statements[part]}`),
  };
});
