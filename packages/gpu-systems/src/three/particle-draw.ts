import type { Population } from '@tessera-ecs/core/internal';
import { IndirectStorageBufferAttribute, type Mesh } from 'three/webgpu';
import { COUNT_OFFSET } from '../columns/headcount.wgsl.ts';
import { membershipOf } from '../columns/membership.ts';
import { createBuffer, USAGE } from '../device/buffers.ts';
import { type Gpu, gpuOf } from '../device/gpu.ts';
import { lendBuffer } from './backend.ts';
import { rendererOf } from './renderer.ts';

/** The arguments of an indirect draw: the number of vertices or indices, the number of instances, and zeros. */
interface DrawCall {
  gpu: Gpu;
  buffer: GPUBuffer;
  attribute: IndirectStorageBufferAttribute;
  /** That of the membership whose count it holds. */
  version?: number;
}

const WORDS = 5;
const INSTANCES_OFFSET = 4;

/** The count goes from buffer to buffer, since that of a pool never reaches the CPU in time. */
export function drawEachMember(mesh: Mesh, population: Population): void {
  const { geometry } = mesh;
  const { world, cleanups } = population;
  let draw: DrawCall | undefined;

  function createDrawCall(gpu: Gpu): DrawCall {
    const usage = USAGE.indirect | USAGE.copyTarget;
    const buffer = createBuffer(gpu, `the draw call of ${population.label}`, WORDS * 4, usage);
    gpu.device.queue.writeBuffer(buffer, 0, Uint32Array.of((geometry.index ?? geometry.attributes.position).count));
    cleanups.add(retire);
    return { gpu, buffer, attribute: new IndirectStorageBufferAttribute(new Uint32Array(WORDS), WORDS) };
  }

  function free(): void {
    draw?.buffer.destroy();
    draw = undefined;
    cleanups.delete(retire);
  }

  /** A mesh outlives its particles as an empty one. */
  function retire(): void {
    free();
    mesh.visible = false;
  }

  cleanups.add(retire);
  geometry.addEventListener('dispose', free);
  mesh.onBeforeRender = () => {
    const gpu = gpuOf(world);
    if (draw?.gpu !== gpu) {
      free();
      draw = createDrawCall(gpu);
    }
    lendBuffer(rendererOf(world), draw.attribute, draw.buffer);
    geometry.setIndirect(draw.attribute);

    const { headcount, version } = membershipOf(gpu, population);
    if (draw.version === version) return;
    draw.version = version;
    const encoder = gpu.device.createCommandEncoder();
    encoder.copyBufferToBuffer(headcount, COUNT_OFFSET, draw.buffer, INSTANCES_OFFSET, 4);
    gpu.device.queue.submit([encoder.finish()]);
  };
}
