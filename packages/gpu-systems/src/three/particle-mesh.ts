import {
  attributeOf,
  checkNumber,
  checkOptions,
  type Particles,
  type Population,
  populationOf,
  positionOf,
  show,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { float, positionLocal, uniform, vec3 } from 'three/tsl';
import {
  type BufferGeometry,
  Color,
  Mesh,
  MeshStandardNodeMaterial,
  type Node,
  type NodeMaterial,
  SphereGeometry,
} from 'three/webgpu';
import { checkColor, isNode } from './checks.ts';
import { particleAttribute } from './particle-attribute.ts';
import { drawEachMember } from './particle-draw.ts';

/** How one particle looks. A name stands for that attribute of each. */
export interface ParticleMeshOptions<Name extends string = string> {
  /** The shape of one particle, which is copied. Default: a coarse sphere of radius 1. */
  geometry?: BufferGeometry;
  /** One for this mesh alone. It gets a `positionNode`, unless it has one. Default: a `MeshStandardNodeMaterial`. */
  material?: NodeMaterial;
  /** Scales the geometry: a number, an attribute's name or a node. Default: 1. */
  size?: number | Name | Node;
  /** A colour, an attribute's name or a node. Default: the material's own. */
  color?: number | `#${string}` | Color | Name | Node;
}

/** The materials that have been given a `positionNode`, each with the label of what it draws. */
const taken = new WeakMap<NodeMaterial, string>();

/** Draws a set or a pool straight from the GPU's buffers, with one instance for each particle. */
export function createParticleMesh<Name extends string>(
  world: World,
  particles: Particles<Name>,
  options: ParticleMeshOptions<NoInfer<Name>> = {},
): Mesh<BufferGeometry, NodeMaterial> {
  const population = populationOf('createParticleMesh: particles', particles, world);
  checkOptions('createParticleMesh', options, ['geometry', 'material', 'size', 'color']);
  const { geometry, size, color, material = new MeshStandardNodeMaterial() } = options;
  checkGeometry(geometry);
  checkMaterial(material, size);
  const colorNode = color === undefined || color === null ? material.colorNode : colorOf(particles, color);
  if (!material.positionNode) {
    material.positionNode = positionLocal.mul(scaleOf(particles, size ?? 1)).add(centerOf(population));
    taken.set(material, population.label);
  }
  material.colorNode = colorNode;

  const mesh = new Mesh(geometry?.clone() ?? new SphereGeometry(1, 10, 6), material);
  // Only the GPU knows where the particles are. On the CPU there is one shape, at the origin.
  mesh.frustumCulled = false;
  mesh.raycast = () => {};
  drawEachMember(mesh, population);
  return mesh;
}

function checkGeometry(geometry?: BufferGeometry): void {
  if (geometry === undefined || geometry === null || (geometry.isBufferGeometry && geometry.hasAttribute('position')))
    return;
  throw new Error(`createParticleMesh: geometry is ${show(geometry)}. Give a BufferGeometry with positions.`);
}

function checkMaterial(material: NodeMaterial, size: unknown): void {
  if (!material?.isNodeMaterial) {
    throw new Error("createParticleMesh needs a node material, such as MeshStandardNodeMaterial from 'three/webgpu'.");
  }
  if (taken.has(material)) {
    throw new Error(`createParticleMesh: the material already draws ${taken.get(material)}. Give each mesh a new one.`);
  }
  if (material.positionNode && size !== undefined) {
    throw new Error('createParticleMesh: size has no effect on a material with its own positionNode. Scale it there.');
  }
}

function namedBy(option: string, particles: Particles, name: string): Node {
  attributeOf(`createParticleMesh: ${option}`, populationOf('createParticleMesh: particles', particles), name);
  return particleAttribute(particles, name);
}

function scaleOf(particles: Particles, size: number | string | Node): Node<'float'> {
  if (typeof size === 'number') return float(checkNumber('createParticleMesh: size', size, 'nonNegative'));
  if (typeof size === 'string') return namedBy('size', particles, size) as Node<'float'>;
  if (isNode(size)) return size as Node<'float'>;
  throw new Error(`createParticleMesh: size is ${show(size)}. Give a number, an attribute's name or a node.`);
}

function colorOf(particles: Particles, color: number | string | Color | Node): NodeMaterial['colorNode'] {
  if (isNode(color)) return color as Node<'vec3'>;
  // No attribute's name can start with "#".
  if (typeof color === 'string' && !color.startsWith('#')) return namedBy('color', particles, color) as Node<'vec3'>;
  const checked = checkColor('createParticleMesh: color', color);
  return uniform(typeof checked === 'object' ? checked : new Color(checked));
}

function centerOf(population: Population): Node<'vec3'> {
  const isPlanar = positionOf('createParticleMesh', population).type === 'vec2f';
  return isPlanar
    ? vec3(particleAttribute<'vec2'>(population.handle, 'position'), 0)
    : particleAttribute<'vec3'>(population.handle, 'position').xyz;
}
