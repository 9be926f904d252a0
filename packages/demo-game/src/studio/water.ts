import type { World } from 'bitecs';
import type { Particles } from 'tessera-ecs';
import { createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { color, mix, smoothstep } from 'three/tsl';
import { IcosahedronGeometry, type Mesh, MeshStandardNodeMaterial, type Node } from 'three/webgpu';

/** Draws a fluid as drops. Fast water is bright, and water that has come apart is foam. */
export function createWaterMesh(world: World, particles: Particles, spacing: Node<'float'>): Mesh {
  const speed = particleAttribute<'vec3'>(particles, 'velocity').length();
  const foam = smoothstep(0.45, 0.95, particleAttribute(particles, 'density')).oneMinus();
  const water = mix(mix(color('#0636b8'), color('#19d3ff'), smoothstep(0.2, 4.5, speed)), color('#ffffff'), foam);
  const material = new MeshStandardNodeMaterial({ roughness: 0.2 });
  material.emissiveNode = water.mul(0.3);
  const size = spacing.mul(0.66).mul(foam.mul(-0.5).add(1));
  const geometry = new IcosahedronGeometry(1, 1);
  const drops = createParticleMesh(world, particles, { geometry, material, size, color: water });
  drops.castShadow = true;
  return drops;
}
