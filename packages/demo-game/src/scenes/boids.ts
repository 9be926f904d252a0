import { addEntity } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addEmitter,
  addFlockStage,
  addGrid,
  addMotionStage,
  addSocket,
  createAttribute,
  createParticles,
  emitBurst,
  type Particles,
  setGrid,
} from 'tessera-ecs';
import { createParticleMesh, particleAttribute } from 'tessera-ecs/three';
import { atan, normalGeometry, positionGeometry, transformNormalToView, uniform, varying, vec3 } from 'three/tsl';
import { ConeGeometry, Mesh, MeshStandardNodeMaterial, type Node, SphereGeometry } from 'three/webgpu';
import { spawn } from '../rules/spawn.ts';
import { createCountedPool } from '../shell/count-control.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { rainbow } from '../studio/rainbow.ts';
import { addStudio } from '../studio/studio.ts';

const COUNTS = { software: 6000, modest: 30_000, strong: 150_000 };
const FLOOR = -7;
const ORB = 0.8;
const SPEED = 6;

export default function boids(context: SceneContext): SceneHooks {
  const { world, scene, gui, aim } = context;
  addStudio(scene, { size: 20, floor: FLOOR });
  aim([3, 10, 33], [0, -0.5, 0]);

  // The game moves the lure and the orbs on the CPU, and the flock sees them through mirrored sets.
  const [Lure, Orb] = [1, 2].map(() => createAttribute('vec3f', 64));
  const lure = spawn(world, [Lure, [0, 0, 0]]);
  const glow = new MeshStandardNodeMaterial({ color: '#ffffff', emissive: '#ffe2b0', emissiveIntensity: 0.7 });
  const orbs = [0, 1, 2].map(() => ({
    eid: spawn(world, [Orb, [0, 0, 0]]),
    mesh: new Mesh(new SphereGeometry(ORB), glow),
  }));
  for (const { eid } of orbs) addCollider(world, addSocket(world, eid, { position: Orb }), { shape: { sphere: ORB } });
  const [seek, flee] = [Lure, Orb].map((position) => createParticles(world, { mirror: { position } }));

  const { particles, fillWith } = createCountedPool(context, COUNTS, { position: 'vec3f', velocity: 'vec3f' });
  const grid = addGrid(world, addEntity(world), { cellSize: 1 });
  const flock = addFlockStage(world, {
    particles,
    grid,
    seek,
    flee,
    speed: SPEED,
    seeking: 0.9,
    fleeRadius: 4,
    fleeing: 8,
    alignment: 6,
  });
  addMotionStage(world, { particles, box: [80, -2 * FLOOR, 80] });
  addColliderStage(world, { particles });
  const nest = addEmitter(world, addEntity(world), {
    particles,
    shape: { box: [22, 7, 14] },
    wgsl: `me.velocity = normalize(cross(me.position, vec3f(0.3, 1, 0)) + 6.0 * randomDirection()) * ${SPEED};`,
  });

  const size = uniform(0);
  fillWith((count) => {
    const radius = 15 / Math.cbrt(count);
    Object.assign(flock.params, { radius, spacing: radius / 2 });
    size.value = radius * 0.42;
    setGrid(world, grid, { cellSize: radius });
    emitBurst(world, nest, count);
  });
  for (const urge of ['separation', 'alignment', 'cohesion', 'fleeing'] as const) gui.add(flock.params, urge, 0, 20);
  gui.add(flock.params, 'seeking', 0.2, 4);
  gui.add(flock.params, 'fieldOfView', 0, 2 * Math.PI, 0.01).name('field of view');

  const darts = createParticleMesh(world, particles, {
    geometry: new ConeGeometry(0.26, 1.2, 4),
    material: dartMaterial(particles, size),
  });
  darts.castShadow = true;
  scene.add(darts, ...orbs.map(({ mesh }) => mesh));

  let seconds = 0;
  function update(delta: number): void {
    seconds += delta;
    [Lure.x[lure], Lure.y[lure]] = [5 * Math.sin(seconds * 0.3), 1.5 * Math.sin(seconds * 0.47)];
    for (const [k, { eid, mesh }] of orbs.entries()) {
      const turn = seconds * 0.45 + k * 2.1;
      mesh.position.set(8 * Math.cos(turn), 2.5 * Math.sin(turn * 1.7 + k), 5 * Math.sin(turn));
      [Orb.x[eid], Orb.y[eid], Orb.z[eid]] = mesh.position;
    }
  }
  return { update };
}

/** Turns a shape's y axis along the velocity, and colours it by its heading. */
function dartMaterial(particles: Particles, size: Node<'float'>): MeshStandardNodeMaterial {
  const ahead = particleAttribute<'vec3'>(particles, 'velocity').normalize();
  const side = ahead.cross(vec3(0.001, 1, 0)).normalize();
  const turn = ({ x, y, z }: Node<'vec3'>) => side.mul(x).add(ahead.mul(y)).add(side.cross(ahead).mul(z));
  const tint = varying(rainbow(atan(ahead.x, ahead.z).div(2 * Math.PI)));

  const material = new MeshStandardNodeMaterial({ roughness: 0.45 });
  material.positionNode = turn(positionGeometry).mul(size).add(particleAttribute<'vec3'>(particles, 'position'));
  material.normalNode = varying(transformNormalToView(turn(normalGeometry))).normalize();
  material.colorNode = tint;
  material.emissiveNode = tint.mul(0.3);
  return material;
}
