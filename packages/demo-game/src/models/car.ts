import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import {
  type BufferGeometry,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshStandardNodeMaterial,
  SphereGeometry,
  TorusGeometry,
  type Vector3Tuple,
} from 'three/webgpu';
import { createPlate } from './plate.ts';

export { PLATE_RADIUS } from './plate.ts';

export interface Car {
  /** 3.4 m long, standing on its origin and facing +z. Its number plates are the parts `Plate` and `RearPlate`. */
  object: Group;
  /** Turns the wheels as far as this many metres of road would. */
  roll(distance: number): void;
}

const WHEEL_RADIUS = 0.34;

const finish = (color: string, roughness: number, emissive = '#000'): Material =>
  new MeshStandardNodeMaterial({ color, roughness, emissive });

const GLASS = finish('#1d3049', 0.15);
const RUBBER = finish('#1c1d22', 0.9);
const TRIM = finish('#eef1f5', 0.35);
const HEADLAMP = finish('#fff6d8', 0.2, '#ffe9a8');
const TAIL_LAMP = finish('#d81e2c', 0.3, '#800a12');

function piece(shape: BufferGeometry, material: Material, place: Vector3Tuple = [0, 0, 0]): Mesh {
  const mesh = new Mesh(shape, material);
  mesh.position.set(...place);
  mesh.castShadow = true;
  return mesh;
}

const box = (size: Vector3Tuple, rounding: number): BufferGeometry => new RoundedBoxGeometry(...size, 4, rounding);

/** Leans a shape's sides inward as they rise, as a cabin's do. */
function tapered(shape: BufferGeometry): BufferGeometry {
  const { position } = shape.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const y = position.getY(vertex);
    position.setXYZ(vertex, position.getX(vertex) * (1 - y * 0.2), y, position.getZ(vertex) * (1 - y * 0.45));
  }
  return shape;
}

function createWheel(x: number, z: number): Group {
  const wheel = new Group().add(
    piece(new TorusGeometry(WHEEL_RADIUS - 0.11, 0.11, 10, 24).rotateY(Math.PI / 2), RUBBER),
    piece(new CylinderGeometry(0.18, 0.18, 0.2, 20).rotateZ(Math.PI / 2), TRIM),
    piece(box([0.21, 0.26, 0.05], 0.02), RUBBER),
  );
  wheel.position.set(x, WHEEL_RADIUS, z);
  return wheel;
}

export function createCar({ color = '#19b3a6', plate = 'TES 5ERA' } = {}): Car {
  const paint = finish(color, 0.3);
  const wheels = [-0.75, 0.75].flatMap((x) => [-1.02, 1.02].map((z) => createWheel(x, z)));
  const front = createPlate(plate).translateY(0.44).translateZ(1.725);
  const rear = front.clone().translateZ(-3.45).rotateY(Math.PI);
  front.name = 'Plate';
  rear.name = 'RearPlate';

  const object = new Group().add(
    piece(box([1.6, 0.7, 3.3], 0.26), paint, [0, 0.62, 0]),
    piece(tapered(box([1.36, 0.7, 1.85], 0.12)), GLASS, [0, 1.15, -0.25]),
    piece(tapered(box([1.38, 0.66, 0.1], 0.04)), paint, [0, 1.13, -0.3]),
    piece(box([1.34, 0.12, 1.68], 0.06), TRIM, [0, 1.48, -0.25]),
    piece(box([0.56, 0.12, 0.1], 0.04), RUBBER, [0, 0.69, 1.61]),
    ...[-1, 1].flatMap((side) => [
      piece(box([1.56, 0.16, 0.24], 0.07), TRIM, [0, 0.42, 1.6 * side]),
      piece(new SphereGeometry(0.13, 16, 12).scale(1, 1, 0.6), HEADLAMP, [0.5 * side, 0.72, 1.62]),
      piece(box([0.26, 0.13, 0.1], 0.04), TAIL_LAMP, [0.48 * side, 0.72, -1.62]),
      piece(box([0.16, 0.11, 0.07], 0.03), paint, [0.8 * side, 1.03, 0.55]),
    ]),
    ...wheels,
    front,
    rear,
  );
  return {
    object,
    roll(distance) {
      for (const wheel of wheels) wheel.rotation.x += distance / WHEEL_RADIUS;
    },
  };
}
