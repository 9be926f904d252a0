import type { PerspectiveCamera, Scene } from 'three/webgpu';
import type { GameWorld } from '../rules/world.ts';
import { drawBats } from './bats.ts';
import { drawBeam } from './beam.ts';
import { followWisp } from './camera.ts';
import { drawFireflies } from './fireflies.ts';
import { drawFireworks } from './fireworks.ts';
import { drawPads } from './pads.ts';
import { drawScenery } from './scenery.ts';
import { drawWisp } from './wisp.ts';

const LAYERS = [drawScenery, drawBeam, drawPads, drawBats, drawWisp, drawFireflies, drawFireworks];

/** Fills the scene, and returns the system that keeps it up with the game. It changes nothing that the rules read. */
export function createView(world: GameWorld, scene: Scene, camera: PerspectiveCamera): () => void {
  const systems = [...LAYERS.map((draw) => draw(world, scene)), followWisp(world, camera)];
  return () => {
    for (const system of systems) system();
  };
}
