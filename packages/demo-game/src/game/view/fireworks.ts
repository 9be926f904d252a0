import { addEntity } from 'bitecs';
import { addEmitter, addStage, createPool, emitBurst, setPose } from 'tessera-ecs';
import { particleAttribute } from 'tessera-ecs/three';
import { float } from 'three/tsl';
import type { Scene } from 'three/webgpu';
import { createGlowMesh } from '../../studio/glow.ts';
import { placeOf } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';

const SPARKS = 500;

/** A ball of sparks over each lantern that is lit. */
export function drawFireworks(world: GameWorld, scene: Scene): () => void {
  const particles = createPool(world, {
    name: 'fireworks',
    capacity: 4 * SPARKS,
    attributes: { position: 'vec3f', velocity: 'vec3f', glow: 'vec3f' },
  });
  const rocket = addEmitter(world, addEntity(world), {
    particles,
    wgsl: /* wgsl */ `
      let direction = randomDirection();
      me.velocity = direction * (9 + 4 * random()) + vec3f(0, 9, 0);
      me.glow = 5 * pow(0.55 + 0.45 * direction, vec3f(2));
    `,
  });
  addStage(world, {
    name: 'fade',
    particles,
    writes: ['position', 'velocity', 'glow'],
    wgsl: /* wgsl */ `
      me.velocity = mix(vec3f(0, -2, 0), me.velocity, exp(-2.5 * time.delta));
      me.position += me.velocity * time.delta;
      me.glow *= exp(-2.5 * time.delta);
      if (length(me.glow) < 0.03) { kill(); }
    `,
  });
  const color = particleAttribute<'vec3'>(particles, 'glow');
  scene.add(createGlowMesh(world, particles, { color, radius: float(0.09), exposure: 0.06 }));

  return () => {
    for (const { eid } of world.happenings.filter(({ kind }) => kind === 'lit')) {
      setPose(world, rocket, { position: placeOf(world, eid) });
      emitBurst(world, rocket, SPARKS);
    }
  };
}
