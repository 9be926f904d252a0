import type { AttributeType, Population } from '@tessera-ecs/core/internal';
import { HEADCOUNT } from '../../columns/headcount.wgsl.ts';
import { enrol, type Litter } from '../../columns/litter.ts';
import { LITTER_UNIFORMS } from '../../columns/litter.wgsl.ts';
import { membershipOf } from '../../columns/membership.ts';
import type { Slice } from '../../device/arena.ts';
import type { Gpu } from '../../device/gpu.ts';
import { defineStruct } from '../../device/layout.ts';
import { recorderOf } from '../../device/recorder.ts';
import type { Batch, Domain } from './domain.ts';

export const BIRTH_UNIFORMS = /* @__PURE__ */ defineStruct({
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
});

/** WGSL leaves a power of zero undefined, and a random number can be zero but not one. */
const IN_BALL = 'tessera_randomDirection() * pow(1.0 - tessera_random(), 1.0 / 3.0)';
const IN_DISC = 'vec3f(normalize(tessera_randomDirection().xy + vec2f(1e-20)) * sqrt(tessera_random()), 0.0)';

/** `position` is the type of the pool's attribute of that name, if it has one. */
function declarePlacing(position: AttributeType | undefined): string {
  const placed = { vec2f: 'point.xy', vec3f: 'point', vec4f: 'vec4f(point, 0.0)' }[position as string];
  return /* wgsl */ `
struct Tessera_Emitter { position: vec3f, rotation: mat3x3f, index: u32, count: u32 }
var<private> emitter: Tessera_Emitter;

fn tessera_placeNewborn(i: u32) {
  let birth = tessera_birth;
  emitter = Tessera_Emitter(birth.anchor + birth.position, birth.rotation, i, tessera_litter.count);
  let node = (birth.cursor + i) / vec3u(1u, birth.lattice.x, birth.lattice.x * birth.lattice.y) % birth.lattice;
  let onLattice = (vec3f(node) - vec3f(birth.lattice - 1u) / 2.0) * birth.spacing;
  let inBox = (tessera_random3() - 0.5) * birth.box;
  let inSphere = ${position === 'vec2f' ? IN_DISC : IN_BALL} * birth.sphere;
  let point = emitter.position + emitter.rotation * (onLattice + inBox + inSphere);
  ${placed ? `me.position = ${placed};` : ''}
}`;
}

interface Newborns extends Batch {
  litter: Litter;
  birth: Slice;
}

/** `birth` holds `BIRTH_UNIFORMS`. */
export const newbornsBatch = (gpu: Gpu, litter: Litter, birth: Slice): Newborns => ({
  threads: litter.most,
  litter,
  birth,
  commit: () => enrol(gpu, litter),
  close: () =>
    recorderOf(gpu)
      .encoder()
      .clearBuffer(litter.uniforms.buffer, litter.uniforms.start * 4, 4),
});

/** The particles that an emitter gives birth to. They start as zeros, in the free slots that follow the members. */
export const newbornsDomain = (pool: Population): Domain => ({
  population: pool,
  cannotKill: 'an emitter cannot kill. Do that in a stage.',
  plan: ({ used }) => used.add('tessera_random'),

  declare({ arrays, bindings }, fields) {
    bindings.bind('tessera_headcount', HEADCOUNT, ({ gpu }) => membershipOf(gpu, pool).headcount);
    bindings.uniform('tessera_litter', LITTER_UNIFORMS, ({ batch }) => (batch as Newborns).litter.uniforms);
    bindings.uniform('tessera_birth', BIRTH_UNIFORMS, ({ batch }) => (batch as Newborns).birth);
    const members = { kind: 'read', population: pool, column: pool.memberColumn } as const;
    const start: Record<string, string> = { entity: 'tessera_entity', index: 'i32(tessera_headcount.count + i)' };
    return {
      declarations: declarePlacing(pool.handle.attributes.position),
      enter: [
        'if (i >= min(tessera_litter.count, tessera_litter.capacity - tessera_headcount.count)) { return; }',
        `tessera_slot = ${arrays.load(members, 'members', 'tessera_headcount.count + i')};`,
        'tessera_entity = tessera_litter.serial | tessera_slot;',
        arrays.store(pool, pool.entityColumn, 'entity', 'tessera_slot', 'tessera_entity'),
        ...fields.flatMap(([field]) => (Object.hasOwn(start, field) ? [`me.${field} = ${start[field]};`] : [])),
      ],
      begin: ['tessera_placeNewborn(i);'],
    };
  },
});
