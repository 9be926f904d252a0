import { particleAttribute } from 'tessera-ecs/three';
import { color, mix, sin, uniform } from 'three/tsl';
import type { Scene } from 'three/webgpu';
import { createGlowMesh } from '../../studio/glow.ts';
import type { GameWorld } from '../rules/world.ts';
import { PALETTE } from './palette.ts';

/** The more there are, the smaller each is, so that the swarm is as bright at any count. */
export function drawFireflies(world: GameWorld, scene: Scene): () => void {
  const { particles } = world.swarm;
  const [following, temper, daze, shine] = (['following', 'temper', 'daze', 'shine'] as const).map((name) =>
    particleAttribute(particles, name),
  );
  const [radius, seconds] = [uniform(0), uniform(0)];
  const twinkle = sin(temper.mul(500).add(seconds.mul(3)))
    .mul(0.5)
    .add(0.5)
    .pow(4);
  const wild = mix(color(PALETTE.wild), color(PALETTE.dazed), daze.saturate()).mul(twinkle.mul(1.6).add(0.5));
  const tame = mix(color(PALETTE.following), color('#ff6a2e'), temper.pow(2)).mul(1.1);
  const look = { color: mix(wild, tame, following).mul(shine), radius: radius.mul(twinkle.mul(0.5).add(0.8)) };
  scene.add(createGlowMesh(world, particles, { ...look, exposure: 0.035 }));
  return () => {
    radius.value = 1.9 / world.swarm.count ** 0.38;
    seconds.value += world.delta;
  };
}
