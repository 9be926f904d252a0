import { color, mix, positionWorld, sin, smoothstep, uniform } from 'three/tsl';
import {
  CircleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicNodeMaterial,
  type Scene,
  Vector3,
} from 'three/webgpu';
import { ISLAND_RADIUS, onCircle, POND_RADIUS, placeOf } from '../rules/pond.ts';
import type { GameWorld } from '../rules/world.ts';
import { PALETTE } from './palette.ts';
import { createModel, type Part } from './parts.ts';

const SHORE = POND_RADIUS + 1.6;

function createLighthouse(): Mesh {
  const stripes = [0, 1, 2, 3].map((k): Part => {
    const shape = new CylinderGeometry(0.72 - 0.07 * k, 0.79 - 0.07 * k, 0.65, 14);
    return [shape.translate(0, 0.8 + 0.65 * k, 0), k % 2 ? '#e8455f' : '#f2ecff'];
  });
  return createModel([
    [new IcosahedronGeometry(ISLAND_RADIUS * 0.9, 1).scale(1, 0.42, 1), '#4a5578'],
    ...stripes,
    [new CylinderGeometry(0.75, 0.7, 0.12, 14).translate(0, 3.12, 0), '#2a3050'],
    [new CylinderGeometry(0.42, 0.42, 0.65, 10).translate(0, 3.5, 0), new Color(PALETTE.beam).multiplyScalar(9)],
    [new ConeGeometry(0.58, 0.6, 14).translate(0, 4.1, 0), '#e8455f'],
  ]);
}

/** Rocks along the water, and firs behind them that stay low on the camera's side. */
function createShore(): Mesh {
  const random = (least: number, most: number): number => MathUtils.lerp(least, most, MathUtils.seededRandom());
  const rocks = Array.from({ length: 70 }, (_, k): Part => {
    const [x, , z] = onCircle(SHORE + random(0, 0.6), k / 70);
    const shape = new IcosahedronGeometry(random(0.45, 1)).rotateY(k).scale(1, 0.6, 1);
    return [shape.translate(x, 0, z), new Color('#46557f').multiplyScalar(random(0.5, 1.1))];
  });
  const firs = Array.from({ length: 170 }, (_, k): Part[] => {
    const [x, , z] = onCircle(SHORE + random(2.6, 12), k / 170);
    const size = random(0.8, 1.4) * (z > 8 ? 0.7 : 1);
    const green = new Color('#1c5a63').multiplyScalar(random(0.35, 1));
    const tier = (level: number) => new ConeGeometry(1.3 - 0.3 * level, 1.8, 6, 1, true).translate(0, 0.9 + level, 0);
    return [0, 1, 2].map((level) => [tier(level).rotateY(k).scale(size, size, size).translate(x, 0, z), green]);
  });
  return createModel([...rocks, ...firs.flat()]);
}

/** The pond and all that stands still around it. Returns the system that lights the water under the swarm. */
export function drawScenery(world: GameWorld, scene: Scene): () => void {
  const [wisp, glow, seconds] = [uniform(new Vector3()), uniform(0), uniform(0)];
  const { x, z } = positionWorld;
  const swell = sin(
    z
      .mul(3.4)
      .add(sin(x.mul(0.9).add(seconds)).mul(1.6))
      .add(sin(x.mul(0.31).add(z)).mul(2)),
  );
  const ripples = smoothstep(0.5, 1, swell).mul(0.3).add(0.85);
  const fromWisp = positionWorld.xz.distance(wisp.xz);
  const lit = color('#ff9a3d').mul(glow.div(fromWisp.mul(fromWisp).mul(0.25).add(1).pow(1.5)));
  const radius = positionWorld.xz.length();
  const water = mix(color('#1a4273'), color(PALETTE.water), smoothstep(0, SHORE, radius))
    .add(lit)
    .mul(ripples);
  const land = mix(color('#142f3d'), color(PALETTE.night), smoothstep(SHORE, SHORE + 14, radius));
  const material = new MeshBasicNodeMaterial();
  material.colorNode = mix(water, land, smoothstep(SHORE, SHORE + 0.3, radius));
  const ground = new Mesh(new CircleGeometry(SHORE + 15, 32).rotateX(-Math.PI / 2), material);
  ground.name = 'Floor';

  const moon = new DirectionalLight('#c9d8ff', 1.9);
  moon.position.set(-1, 2, 1.5);
  scene.background = new Color(PALETTE.night);
  scene.add(ground, moon, new HemisphereLight('#9fb4ff', '#3a2a4a', 1.2));
  scene.add(new Group().add(createLighthouse(), createShore()));

  return () => {
    wisp.value.set(...placeOf(world, world.wisp));
    glow.value = 0.05 + 0.3 * Math.sqrt(world.swarm.census.following);
    seconds.value += world.delta;
  };
}
