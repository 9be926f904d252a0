import { addEntity, type EntityId, type World } from 'bitecs';
import { addCloth, addRope, addSoftBody, setPose } from 'tessera-ecs';
import { createDeformableMesh } from 'tessera-ecs/three';
import { color, mix, smoothstep, step, uv, vec2 } from 'three/tsl';
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Mesh,
  MeshStandardNodeMaterial,
  type Scene,
  Vector3,
  type Vector3Tuple,
} from 'three/webgpu';
import { BRIDGE, createSpan, createTowers, HEMP, WOOD } from '../models/bridge.ts';
import { type Cut, createFabric, trianglesOf, verticesWhere, weave } from '../models/fabric.ts';

function addPlace(world: World, position: Vector3Tuple): EntityId {
  const eid = addEntity(world);
  setPose(world, eid, { position });
  return eid;
}

const POLE = 2.5;
const FLAGS: [foot: Vector3Tuple, field: string, mark: string][] = [
  [[-3.3, 0, 0.2], '#ff6b3d', '#fff4e6'],
  [[-2.5, 0, -1.2], '#2ec4b6', '#ffe27a'],
  [[-1.9, 0, -2.8], '#fff4e6', '#7d6bff'],
];

/** With a ripple at rest, since a flat one that lay exactly along the wind would never start to flap. */
const FLAG: Cut = (u, v) => [u * 1.1, -v * 0.7, 0.01 * Math.sin(9 * u + 3 * v) * u];

export function addFlags(world: World, scene: Scene): EntityId[] {
  const [coarse, geometry] = [weave(FLAG, 22, 14), weave(FLAG, 66, 42)];
  const pole = new CylinderGeometry(0.02, 0.03, POLE + 0.06).translate(0, POLE / 2 + 0.03, 0);
  const isDisc = smoothstep(0.18, 0.185, uv().sub(0.5).mul(vec2(1.1, 0.7)).length()).oneMinus();
  const isMarked = isDisc.max(step(0.42, uv().y.sub(0.5).abs()));
  const options = { mesh: trianglesOf(coarse), pinned: verticesWhere(coarse, (u) => u === 0) };
  return FLAGS.map(([[x, , z], field, mark]) => {
    const flag = addCloth(world, addPlace(world, [x, POLE, z]), {
      ...options,
      density: 0.1,
      damping: 0.3,
      shear: 0.01,
    });
    const material = createFabric(mix(color(field), color(mark), isMarked));
    const staff = Object.assign(new Mesh(pole, WOOD), { castShadow: true });
    scene.add(createDeformableMesh(world, flag, { geometry, material }), staff.translateX(x).translateZ(z));
    return flag;
  });
}

const BRIDGE_PLACE: Vector3Tuple = [1.5, 0, -1.4];

export function addBridge(world: World, scene: Scene): EntityId {
  const { coarse, drawn } = createSpan();
  const bridge = addCloth(world, addPlace(world, BRIDGE_PLACE), {
    mesh: trianglesOf(coarse),
    pinned: verticesWhere(coarse, (_, v) => v === 0 || v === 1),
    density: 3,
    // Cords and planks have nothing to keep their corners square.
    shear: 1,
    bend: 0,
    damping: 0.5,
  });
  const towers = createTowers();
  towers.position.set(...BRIDGE_PLACE);
  scene.add(createDeformableMesh(world, bridge, { geometry: drawn, material: [WOOD, HEMP] }), towers);
  return bridge;
}

/** One is slung between the first flagpole and the bridge, and one hangs from the bridge's far platform. */
export function addRopes(world: World, scene: Scene): EntityId[] {
  const [[x, , z], { length, width, height, rail }] = [BRIDGE_PLACE, BRIDGE];
  const post = new Vector3(x - length / 2, height + rail, z + width / 2 + 0.1);
  const pole = new Vector3(...FLAGS[1][0]).setY(1.6);
  const line = (way: Vector3, sag: number): number[] =>
    Array.from({ length: 25 }, (_, k) => k / 24).flatMap((t) => [
      way.x * t,
      way.y * t - sag * 4 * t * (1 - t),
      way.z * t,
    ]);
  const ropes = [
    addRope(world, addPlace(world, pole.toArray()), {
      points: line(post.clone().sub(pole), 0.55),
      to: addPlace(world, post.toArray()),
      thickness: 0.035,
    }),
    addRope(world, addPlace(world, [x + length / 2, post.y, post.z + 0.06]), {
      points: line(new Vector3(0.3, -1.3, 0.8), 0),
      thickness: 0.035,
    }),
  ];
  for (const rope of ropes) scene.add(createDeformableMesh(world, rope, { material: HEMP }));
  return ropes;
}

/** A box that is pressed into a mould: round, narrower at the top, and fluted. */
function mould(cuts: number): BufferGeometry {
  const geometry = new BoxGeometry(2, 2, 2, cuts, cuts, cuts);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = new Vector3().fromBufferAttribute(position, vertex);
    const [out, angle] = [Math.max(Math.abs(x), Math.abs(z)), Math.atan2(x, z)];
    const flutes = cuts > 8 ? 0.05 * Math.cos(10 * angle) : 0;
    const radius = out * (0.29 - 0.06 * y) * (1 + flutes);
    position.setXYZ(vertex, radius * Math.sin(angle), (y + 1) * 0.27, radius * Math.cos(angle));
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** Its foot is pinned to a plate, whose pose the scene can shake. */
export function addJelly(world: World, scene: Scene, position: Vector3Tuple): { jelly: EntityId; plate: Mesh } {
  const mesh = trianglesOf(mould(4));
  const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => vertex);
  const pinned = vertices.filter((vertex) => mesh.positions[3 * vertex + 1] === 0);
  const jelly = addSoftBody(world, addPlace(world, position), { mesh, pinned, stiffness: 20_000 });
  const material = new MeshStandardNodeMaterial({ color: '#3ddc5a', emissive: '#06380f', roughness: 0.15 });
  const china = new MeshStandardNodeMaterial({ color: '#f6f3ee', roughness: 0.3 });
  const plate = new Mesh(new CylinderGeometry(0.5, 0.4, position[1], 40).translate(0, -position[1] / 2, 0), china);
  plate.castShadow = plate.receiveShadow = true;
  scene.add(createDeformableMesh(world, jelly, { geometry: mould(24), material }), plate);
  return { jelly, plate };
}
