import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { attribute, userData } from 'three/tsl';
import {
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  Float32BufferAttribute,
  Mesh,
  MeshLambertNodeMaterial,
  type Node,
} from 'three/webgpu';

/** A part without a colour takes that of its model's `userData.dye`, and shines by `userData.shine`. */
export type Part = [shape: BufferGeometry, color?: ColorRepresentation];

// One material serves every model, so a newcomer never waits for a shader.
const paint = attribute('paint', 'vec4');
const dye = (userData('dye', 'color') as unknown as Node<'vec3'>).mul(paint.w);
const material = new MeshLambertNodeMaterial({ flatShading: true });
material.colorNode = paint.xyz.add(dye);
Object.assign(material, { emissiveNode: dye.mul(userData('shine', 'float') as unknown as Node<'float'>) });

export function mergeParts(parts: Part[]): BufferGeometry {
  const painted = parts.map(([shape, color]) => {
    const plain = shape.index ? shape.toNonIndexed() : shape;
    const value = color === undefined ? [0, 0, 0, 1] : [...new Color(color).toArray(), 0];
    const values = Array.from({ length: plain.attributes.position.count }, () => value).flat();
    return plain.setAttribute('paint', new Float32BufferAttribute(values, 4));
  });
  return mergeGeometries(painted);
}

export function createModel(shape: Part[] | BufferGeometry, dye: ColorRepresentation = 'white'): Mesh {
  const mesh = new Mesh(Array.isArray(shape) ? mergeParts(shape) : shape, material);
  return Object.assign(mesh, { userData: { dye: new Color(dye), shine: 0.2 } });
}
