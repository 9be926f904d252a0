import { getGridStats, setGrid } from 'tessera-ecs';
import { createGridHelper, createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { float, mix, vec3 } from 'three/tsl';
import { Group, MathUtils, MeshStandardNodeMaterial } from 'three/webgpu';
import { addCappedCloud, createCloud } from '../rules/max-per-cell.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { addStudio } from '../studio/studio.ts';

const SIDES = [
  { side: 'left', x: -72, maxPerCell: 1 },
  { side: 'right', x: 72, maxPerCell: 25 },
];
const LINES = { color: '#9fb6e0', lineWidth: 0.7 };

export default function maxPerCell({ world, scene, gui, aim, readout }: SceneContext): SceneHooks {
  addStudio(scene, { size: 180, floor: -61, mood: 'dusk' });
  aim([0, 70, 365], [0, -16, 0]);

  const [plain, shaded] = [new Group(), new Group()];
  const shade = (isOn: boolean): unknown => scene.remove(plain, shaded).add(isOn ? shaded : plain);
  gui.add({ fullness: false }, 'fullness').onChange(shade);
  shade(false);

  const cloud = createCloud(MathUtils.seededRandom);
  for (const { side, x, maxPerCell } of SIDES) {
    const { grid, particles } = addCappedCloud(world, cloud, [x, 0, 0], maxPerCell);

    const stored = float(particleAttribute<'uint'>(particles, 'stored'));
    const material = new MeshStandardNodeMaterial({ roughness: 0.35 });
    material.emissiveNode = vec3(stored.mul(0.12));
    const mesh = createParticleMesh(world, particles, { material, color: vec3(stored), size: mix(2.1, 3, stored) });
    mesh.castShadow = true;
    scene.add(mesh);
    plain.add(createGridHelper(world, grid, LINES));
    shaded.add(createGridHelper(world, grid, { ...LINES, fullness: particles }));

    const cap = gui.add({ maxPerCell }, 'maxPerCell', 1, 25, 1).name(`${side} cap`);
    cap.onChange((maxPerCell: number) => setGrid(world, grid, { maxPerCell }));
    readout(`${side} cloud`, () => {
      const count = getGridStats(world, grid, particles)?.stored ?? '–';
      return `${count} of ${cloud.length} at cap ${cap.getValue()}`;
    });
  }
  return {};
}
