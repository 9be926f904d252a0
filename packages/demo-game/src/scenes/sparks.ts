import { addEntity, pipe } from 'bitecs';
import { addSocket, emitBurst, getPoolStats, getStageTime, setEmitter, tesseraSystem } from 'tessera-ecs';
import { bindObject, particleAttribute } from 'tessera-ecs/three';
import { color, float, mix, uniformArray } from 'three/tsl';
import { Color, Mesh, MeshStandardMaterial, type Node, SphereGeometry } from 'three/webgpu';
import { createFigure } from '../models/figure.ts';
import { addSparks, BALLOON_RADIUS } from '../rules/sparks.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { createGlowMesh } from '../studio/glow.ts';
import { addStudio } from '../studio/studio.ts';

const RATES = { software: 4000, modest: 20_000, strong: 60_000 };
const BALLOONS = { pink: '#ff3d8b', green: '#2be88a', blue: '#2f9bff' };

export default function sparksScene({ world, scene, gui, hardware, aim, readout }: SceneContext): SceneHooks {
  addStudio(scene, { size: 5 });
  aim([0.4, 2.2, 7.4], [-0.3, 1.45, 0]);

  const figure = createFigure(1);
  figure.play('wave');
  scene.add(figure.object.translateX(0.9));
  const hero = bindObject(world, addEntity(world), figure.object);
  const hand = addSocket(world, hero, { bone: 'RightHand', offset: [0, -0.1, 0] });

  const rate = RATES[hardware];
  const { sparks, fly, bounce, Position, Hits, addBalloon, hitSystem } = addSparks(world, hand, rate * 8);
  setEmitter(world, hand, { rate });

  const tints = Array.from({ length: 16 }, () => new Color('#ffa023'));
  const balloons = Object.entries(BALLOONS).map(([name, color], k) => {
    const material = new MeshStandardMaterial({ color, emissive: color, emissiveIntensity: 0.3, roughness: 0.25 });
    const mesh = new Mesh(new SphereGeometry(BALLOON_RADIUS), material).translateX(0.7 - k * 1.15);
    const eid = addBalloon(mesh.position.toArray());
    tints[eid].set(color);
    scene.add(mesh);
    readout(`hits on ${name}`, () => Hits[eid]);
    return { eid, mesh };
  });

  // A spark takes the colour of the last balloon that it hit.
  const heat = particleAttribute(sparks, 'heat');
  const tint = uniformArray(tints).element(particleAttribute(sparks, 'tint').toInt()) as unknown as Node<'vec3'>;
  const glow = mix(tint, color('#fff3d6'), heat.pow(6)).mul(heat.mul(3));
  scene.add(createGlowMesh(world, sparks, { color: glow, radius: float(0.6 / Math.sqrt(rate)), exposure: 0.022 }));

  gui.add({ rate }, 'rate', 0, rate * 4, 100).onChange((rate: number) => setEmitter(world, hand, { rate }));
  gui.add(fly.params, 'gravity', 0, 10);
  gui.add({ burst: () => emitBurst(world, hand, rate) }, 'burst');
  readout('sparks alive', () => getPoolStats(world, sparks).alive);
  for (const stage of [fly, bounce]) {
    readout(`GPU time to ${stage.name}`, () => `${getStageTime(world, stage)?.toFixed(2) ?? '–'} ms`);
  }

  let seconds = 0;
  function update(delta: number): void {
    seconds += delta;
    figure.update(delta);
    for (const [k, { eid, mesh }] of balloons.entries()) {
      Position.y[eid] = mesh.position.y = 2.55 - 0.25 * k * k + 0.2 * Math.sin(seconds + 2 * k);
    }
  }
  return { update, systems: pipe(tesseraSystem, hitSystem) };
}
