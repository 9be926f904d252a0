import {
  checkNumber,
  checkOptions,
  type Particles,
  type Population,
  populationOf,
  positionOf,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { float, positionLocal, vec3 } from 'three/tsl';
import {
  type BufferGeometry,
  Color,
  IcosahedronGeometry,
  IndirectStorageBufferAttribute,
  Mesh,
  MeshStandardNodeMaterial,
  type Node,
  type NodeMaterial,
} from 'three/webgpu';
import { COUNT_OFFSET } from '../columns/census.wgsl.ts';
import { rosterOf } from '../columns/roster.ts';
import { createBuffer, USAGE } from '../device/buffers.ts';
import { type Gpu, gpuOf } from '../device/gpu.ts';
import { ownedBy } from '../device/owned.ts';
import { lendBuffer } from './backend.ts';
import { particleAttribute } from './particle-attribute.ts';
import { rendererOf } from './renderer.ts';

export interface ParticleMeshOptions<Name extends string = string> {
  /** The shape of one particle, which is copied. Default: a sphere of radius 1. */
  geometry?: BufferGeometry;
  /** Default: a `MeshStandardNodeMaterial`. It gets a `positionNode`, unless it has one. */
  material?: NodeMaterial;
  /** Scales the geometry: a number, an attribute's name or a node. Default: 1. */
  size?: number | Name | Node;
  /** A colour, an attribute's name or a node. Default: the material's own. */
  color?: number | Color | Name | Node;
}

/** Draws a set or a pool straight from the GPU's buffers, with one instance for each particle. */
export function createParticleMesh<Name extends string>(
  world: World,
  particles: Particles<Name>,
  options: ParticleMeshOptions<NoInfer<Name>> = {},
): Mesh<BufferGeometry, NodeMaterial> {
  const population = populationOf('createParticleMesh: particles', particles, world);
  checkOptions('createParticleMesh', options, ['geometry', 'material', 'size', 'color']);
  const { size = 1, color, material = new MeshStandardNodeMaterial() } = options;
  const nodeFor = (source: string | Node): Node =>
    typeof source === 'string' ? particleAttribute(particles, source) : source;
  const scale =
    typeof size === 'number' ? float(checkNumber('createParticleMesh: size', size, 'nonNegative')) : nodeFor(size);
  const isPlain = typeof color === 'number' || color instanceof Color;
  const colorNode = color === undefined ? undefined : isPlain ? vec3(...new Color(color).toArray()) : nodeFor(color);

  material.positionNode ??= positionLocal.mul(scale as Node<'float'>).add(centerOf(population));
  if (colorNode) material.colorNode = colorNode as Node<'vec3'>;
  const mesh = new Mesh(options.geometry?.clone() ?? new IcosahedronGeometry(1, 1), material);
  // Only the GPU knows where the particles are.
  mesh.frustumCulled = false;
  drawEachMember(mesh, population);
  return mesh;
}

function centerOf(population: Population): Node<'vec3'> {
  const isPlanar = positionOf('createParticleMesh', population).type === 'vec2f';
  return isPlanar
    ? vec3(particleAttribute<'vec2'>(population.handle, 'position'), 0)
    : particleAttribute<'vec3'>(population.handle, 'position').xyz;
}

/** The count goes from buffer to buffer, since that of a pool never reaches the CPU in time. */
function drawEachMember(mesh: Mesh, population: Population): void {
  const { geometry } = mesh;
  const { world } = population;
  const owner = { cleanups: new Set<() => void>() };
  const drawOf = ownedBy((gpu: Gpu) => {
    const buffer = createBuffer(gpu, `the draw call of ${population.label}`, 32, USAGE.indirect | USAGE.copyTarget);
    gpu.device.queue.writeBuffer(buffer, 0, Uint32Array.of((geometry.index ?? geometry.attributes.position).count));
    const attribute = new IndirectStorageBufferAttribute(new Uint32Array(5), 5);
    lendBuffer(rendererOf(world), attribute, buffer);
    return { buffer, attribute, version: -1, destroy: () => buffer.destroy() };
  });

  mesh.onBeforeRender = () => {
    const gpu = gpuOf(world);
    const draw = drawOf(gpu, owner);
    const roster = rosterOf(gpu, population);
    geometry.setIndirect(draw.attribute);
    if (draw.version === roster.version) return;
    draw.version = roster.version;
    const encoder = gpu.device.createCommandEncoder();
    encoder.copyBufferToBuffer(roster.census, COUNT_OFFSET, draw.buffer, 4, 4);
    gpu.device.queue.submit([encoder.finish()]);
  };
  // A mesh outlives its particles as an empty one.
  population.cleanups.add(() => {
    mesh.visible = false;
    for (const cleanup of owner.cleanups) cleanup();
  });
}
