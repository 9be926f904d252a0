import { query } from 'bitecs';
import type { Particles } from 'tessera-ecs';
import { createGridHelper, createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { IcosahedronGeometry, MathUtils, MeshStandardNodeMaterial } from 'three/webgpu';
import { addColorCopy, BIG_RADIUS, CELL } from '../rules/color-copy.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { addStudio } from '../studio/studio.ts';

export default function colorCopy({ world, scene, gui, aim, readout }: SceneContext): SceneHooks {
  addStudio(scene, { size: 200, floor: -CELL - 12, shadows: false });
  aim([150, 95, 370], [0, -7, 0]);

  const { grid, big, small, moves, copy, Closest } = addColorCopy(world, MathUtils.seededRandom);

  const ball = new IcosahedronGeometry(BIG_RADIUS, 6);
  scene.add(
    createGridHelper(world, grid, { lineWidth: 4 }),
    createParticleMesh(world, big, { color: 'color', geometry: ball, material: glowing(big, 0.4) }),
    createParticleMesh(world, small, { color: 'color', size: 0.95, material: glowing(small, 0.3) }),
  );

  gui.add(moves.big.params, 'speed', 0, 4).name('big speed');
  gui.add(moves.small.params, 'speed', 0, 20).name('small speed');
  gui.add(copy, 'enabled').name('copy colours');

  const smalls = query(world, [Closest]);
  readout('small particles', () => smalls.length);
  readout('with index −1', () => smalls.filter((eid) => Closest[eid] < 0).length);
  return {};
}

function glowing(particles: Particles, glow: number): MeshStandardNodeMaterial {
  const material = new MeshStandardNodeMaterial({ roughness: 0.25 });
  material.emissiveNode = particleAttribute<'vec3'>(particles, 'color').mul(glow);
  return material;
}
