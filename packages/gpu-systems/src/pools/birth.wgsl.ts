import type { AttributeType } from '@tessera-ecs/core/internal';
import { defineStruct } from '../device/layout.ts';
import type { Birth } from '../stages/recipe/recipe.ts';
import { BATCH_FIELDS } from './batch.wgsl.ts';

const BIRTH_UNIFORMS = /* @__PURE__ */ defineStruct({
  /** First, so that a copy can put a particle's position here. */
  anchor: 'vec3f',
  position: 'vec3f',
  rotation: 'mat3x3f',
  box: 'vec3f',
  sphere: 'f32',
  lattice: 'vec3u',
  spacing: 'f32',
  /** The point of the lattice that the batch starts at. */
  cursor: 'u32',
  ...BATCH_FIELDS,
});

/** WGSL leaves a power of zero undefined, and a random number can be zero but not one. */
const IN_BALL = 'tessera_randomDirection() * pow(1.0 - tessera_random(), 1.0 / 3.0)';
const IN_DISC = 'vec3f(normalize(tessera_randomDirection().xy + vec2f(1e-20)) * sqrt(tessera_random()), 0.0)';

/** `position` is the type of the pool's attribute of that name, if it has one. */
export function describeBirth(position: AttributeType | undefined): Birth {
  const placed = { vec2f: 'point.xy', vec3f: 'point', vec4f: 'vec4f(point, 0.0)' }[position as string];
  return {
    uniforms: BIRTH_UNIFORMS,
    code: /* wgsl */ `
struct Tessera_Emitter { position: vec3f, rotation: mat3x3f, index: u32, count: u32 }
var<private> emitter: Tessera_Emitter;

fn tessera_isBorn(i: u32) -> bool {
  return i < min(tessera_birth.count, tessera_birth.capacity - tessera_census.count);
}

fn tessera_newEntity(slot: u32) -> u32 { return tessera_birth.serial | slot; }

fn tessera_placeNewborn(i: u32) {
  let birth = tessera_birth;
  emitter = Tessera_Emitter(birth.anchor + birth.position, birth.rotation, i, birth.count);
  let node = (birth.cursor + i) / vec3u(1u, birth.lattice.x, birth.lattice.x * birth.lattice.y) % birth.lattice;
  let onLattice = (vec3f(node) - vec3f(birth.lattice - 1u) / 2.0) * birth.spacing;
  let inBox = (tessera_random3() - 0.5) * birth.box;
  let inSphere = ${position === 'vec2f' ? IN_DISC : IN_BALL} * birth.sphere;
  let point = emitter.position + emitter.rotation * (onLattice + inBox + inSphere);
  ${placed ? `me.position = ${placed};` : ''}
}`,
  };
}
