import { positionGeometry, smoothstep, userData } from 'three/tsl';
import { Color, type ColorRepresentation, Mesh, type Node, PlaneGeometry } from 'three/webgpu';
import { createLightMaterial, softSpot } from '../../studio/glow.ts';

const SQUARE = new PlaneGeometry(2, 2);
const tint = (userData('tint', 'color') as unknown as Node<'vec3'>).mul(
  userData('power', 'float') as unknown as Node<'float'>,
);
const radius = positionGeometry.xy.length();

const MATERIALS = { halo: createLightMaterial(), ring: createLightMaterial() };
MATERIALS.halo.colorNode = tint.mul(softSpot.pow(1.5));
MATERIALS.ring.colorNode = tint.mul(radius.pow(8).add(0.04)).mul(smoothstep(0.97, 1, radius).oneMinus());

/** A level patch of light, as bright as its `userData.power`. */
export function createLight(kind: keyof typeof MATERIALS, color: ColorRepresentation, size: number, power = 1): Mesh {
  const mesh = new Mesh(SQUARE, MATERIALS[kind]).rotateX(-Math.PI / 2);
  mesh.scale.setScalar(size);
  return Object.assign(mesh, { userData: { tint: new Color(color), power } });
}
