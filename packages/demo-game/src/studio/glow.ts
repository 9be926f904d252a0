import type { World } from 'bitecs';
import type { Particles } from 'tessera-ecs';
import { createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { cameraPosition, positionGeometry, varying, vec3 } from 'three/tsl';
import { AdditiveBlending, type Mesh, MeshBasicNodeMaterial, type Node, PlaneGeometry } from 'three/webgpu';

export interface GlowOptions {
  color: Node<'vec3'>;
  radius: Node<'float'>;
  /** Each is smeared along the way that it travels in this many seconds. */
  exposure: number;
}

/** Light that adds to what is behind it. */
export const createLightMaterial = (): MeshBasicNodeMaterial =>
  new MeshBasicNodeMaterial({ blending: AdditiveBlending, transparent: true, depthWrite: false, fog: false });

/** 1 in the middle of a square from −1 to 1, and fading to 0 at its edges. */
export const softSpot = positionGeometry.xy.length().oneMinus().max(0).pow(2);

/** Draws particles that have a `position` and a `velocity` as streaks of light that face the camera. */
export function createGlowMesh(world: World, particles: Particles, { color, radius, exposure }: GlowOptions): Mesh {
  const center = particleAttribute<'vec3'>(particles, 'position');
  const toCamera = cameraPosition.sub(center).normalize();
  // A particle at rest has no direction of its own.
  const travel = particleAttribute<'vec3'>(particles, 'velocity').add(vec3(1e-4, 0, 0));
  const sideways = travel.cross(toCamera);
  const across = sideways.normalize().mul(radius);
  const along = toCamera.cross(sideways.normalize()).mul(sideways.length().mul(exposure).add(radius));

  const material = createLightMaterial();
  material.positionNode = center.add(across.mul(positionGeometry.x)).add(along.mul(positionGeometry.y));
  material.colorNode = varying(color).mul(softSpot);
  return createParticleMesh(world, particles, { geometry: new PlaneGeometry(2, 2), material });
}
