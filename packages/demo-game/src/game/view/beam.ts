import { getComponents } from 'tessera-ecs';
import { color, positionGeometry, smoothstep } from 'three/tsl';
import { Mesh, PlaneGeometry, type Scene } from 'three/webgpu';
import { createLightMaterial } from '../../studio/glow.ts';
import { BEAM } from '../rules/beam.ts';
import { FLIGHT } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';
import { PALETTE } from './palette.ts';

/** A sheet of light through the beam's grid, which follows the grid's pose. */
export function drawBeam(world: GameWorld, scene: Scene): () => void {
  const [length, , width] = BEAM.size;
  const across = smoothstep(width * 0.25, width * 0.6, positionGeometry.z.abs()).oneMinus();
  const along = smoothstep(0, 1.5, positionGeometry.x).mul(
    smoothstep(length - 1.5, length + 0.5, positionGeometry.x).oneMinus(),
  );
  const material = createLightMaterial();
  material.colorNode = color(PALETTE.beam).mul(across.mul(along).mul(2.2).div(positionGeometry.x.add(3)));
  const sheet = new PlaneGeometry(length + 1, width * 1.2).rotateX(-Math.PI / 2).translate((length + 1) / 2, FLIGHT, 0);
  const mesh = new Mesh(sheet, material);
  scene.add(mesh);

  const { x, y, z, w } = getComponents(world).Pose.rotation;
  return () => void mesh.quaternion.set(x[world.beam], y[world.beam], z[world.beam], w[world.beam]);
}
