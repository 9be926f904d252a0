import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  SphereGeometry,
  TorusGeometry,
  Uint16BufferAttribute,
  type Vector3Tuple,
} from 'three/webgpu';
import { type BoneName, boneIndex, restPlace, SIDES } from './figure-bones.ts';

/** The colours that differ between figures. The attribute `dye` says how much of each a vertex takes. */
export const DYES = ['skin', 'hair', 'shirt', 'trousers'] as const;
export type Dye = (typeof DYES)[number];

type Paint = Dye | `#${string}`;

const HEAD_Y = 1.52;
const INK = '#2a1d24';

/** Paints a shape and binds it to a bone. Below the joint of `lower` it passes smoothly over to that bone. */
function part(shape: BufferGeometry, paint: Paint, bone: BoneName, lower: BoneName = bone): BufferGeometry {
  const { position } = shape.attributes;
  const each = (values: (y: number) => number[]): number[] =>
    Array.from({ length: position.count }, (_, vertex) => values(position.getY(vertex))).flat();
  const joint = restPlace(lower).y;
  const weights = each((y) => {
    const above = MathUtils.smoothstep(y, joint - 0.06, joint + 0.06);
    return [above, 1 - above, 0, 0];
  });
  const bones = each(() => [boneIndex(bone), boneIndex(lower), 0, 0]);
  const dyes = each(() => DYES.map((dye) => Number(dye === paint)));
  const fixed = new Color(paint.startsWith('#') ? paint : 0).toArray();
  const colors = each(() => fixed);
  return shape
    .deleteAttribute('uv')
    .setAttribute('skinIndex', new Uint16BufferAttribute(bones, 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(weights, 4))
    .setAttribute('dye', new Float32BufferAttribute(dyes, 4))
    .setAttribute('paint', new Float32BufferAttribute(colors, 3));
}

const blob = (radii: Vector3Tuple, place: Vector3Tuple, detail = 10): BufferGeometry =>
  new SphereGeometry(1, detail, detail * 0.8).scale(...radii).translate(...place);

const tube = (radius: number, x: number, top: number, bottom: number): BufferGeometry =>
  new CapsuleGeometry(radius, top - bottom, 4, 12, 6).translate(x, (top + bottom) / 2, 0);

/** An arc that bulges upward, centred on the origin and facing +z. */
const arc = (radius: number, thickness: number, angle: number): BufferGeometry =>
  new TorusGeometry(radius, thickness, 5, 10, angle).rotateZ((Math.PI - angle) / 2).translate(0, -radius, 0);

/** Moves a shape from the origin onto the face, `across` and `up` radians from its middle. */
const onFace = (shape: BufferGeometry, across: number, up: number, lift = 0): BufferGeometry =>
  shape
    .translate(0, 0, 0.21 + lift)
    .rotateX(-up)
    .rotateY(across)
    .translate(0, HEAD_Y, 0);

function headParts(): BufferGeometry[] {
  const cap = new SphereGeometry(0.228, 20, 10, 0, Math.PI * 2, 0, 1.6).rotateX(-0.72).translate(0, HEAD_Y, 0);
  const shapes: [BufferGeometry, Paint][] = [
    [blob([0.21, 0.21, 0.21], [0, HEAD_Y, 0], 20), 'skin'],
    [cap, 'hair'],
    [onFace(blob([0.13, 0.06, 0.05], [0, 0, 0]).rotateZ(-0.25), 0.3, 0.78, 0.005), 'hair'],
    [onFace(blob([0.09, 0.05, 0.04], [0, 0, 0]).rotateZ(0.6), -0.65, 0.66), 'hair'],
    [onFace(blob([0.026, 0.022, 0.028], [0, 0, 0]), 0, -0.12), 'skin'],
    [onFace(arc(0.075, 0.009, 1.7).rotateZ(Math.PI).rotateX(-0.55), 0, -0.52, 0.003), '#8c2f39'],
    ...SIDES.flatMap(([, x]): [BufferGeometry, Paint][] => [
      [blob([0.025, 0.045, 0.035], [0.21 * x, HEAD_Y - 0.02, 0.02]), 'skin'],
      [onFace(blob([0.04, 0.046, 0.014], [0, 0, 0]), 0.37 * x, 0.08, -0.003), '#ffffff'],
      [onFace(blob([0.025, 0.031, 0.01], [0, 0, 0]), 0.35 * x, 0.07, 0.007), INK],
      [onFace(blob([0.008, 0.008, 0.004], [0.009, 0.012, 0], 5), 0.35 * x, 0.07, 0.016), '#ffffff'],
      [onFace(arc(0.06, 0.008, 1.2), 0.39 * x, 0.41), 'hair'],
      [onFace(blob([0.034, 0.024, 0.008], [0, 0, 0]), 0.64 * x, -0.25, -0.003), '#f0877f'],
    ]),
  ];
  return shapes.map(([shape, paint]) => part(shape, paint, 'Head'));
}

function bodyParts(): BufferGeometry[] {
  return [
    part(tube(0.055, 0, 1.36, 1.26), 'skin', 'Spine'),
    part(tube(0.18, 0, 1.12, 0.87).scale(1, 1, 0.76), 'shirt', 'Spine', 'Hips'),
    part(blob([0.225, 0.085, 0.1], [0, 1.18, 0], 15), 'shirt', 'Spine'),
    part(blob([0.16, 0.12, 0.1], [0, 0.79, 0], 15), 'trousers', 'Hips'),
    ...SIDES.flatMap(([side, x]) => [
      part(tube(0.058, 0.215 * x, 1.19, 0.82), 'shirt', `${side}UpperArm`, `${side}Forearm`),
      part(blob([0.055, 0.07, 0.045], [0.215 * x, 0.715, 0]), 'skin', `${side}Hand`),
      part(blob([0.02, 0.034, 0.02], [0.168 * x, 0.725, 0.015], 5), 'skin', `${side}Hand`),
      part(tube(0.078, 0.09 * x, 0.74, 0.16), 'trousers', `${side}Thigh`, `${side}Shin`),
      part(blob([0.078, 0.06, 0.135], [0.09 * x, 0.06, 0.04]), '#f6f3ee', `${side}Foot`),
    ]),
  ];
}

export const createFigureGeometry = (): BufferGeometry => mergeGeometries([...headParts(), ...bodyParts()]);
