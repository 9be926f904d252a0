// The only file that reaches into three's private backend. A browser test fails when three changes these.
import type { BufferAttribute, Texture, WebGPURenderer } from 'three/webgpu';

interface Backend {
  isWebGPUBackend?: boolean;
  device?: GPUDevice | null;
  get(resource: object): { buffer?: GPUBuffer; texture?: GPUTexture };
}

const backendOf = (renderer: WebGPURenderer): Backend => renderer.backend as unknown as Backend;

export const runsOnWebGPU = (renderer: WebGPURenderer): boolean => backendOf(renderer)?.isWebGPUBackend === true;

/** Undefined until `renderer.init()` has resolved. */
export const deviceOf = (renderer: WebGPURenderer): GPUDevice | undefined => backendOf(renderer).device ?? undefined;

/** Undefined until three has used the texture. */
export const gpuTextureOf = (renderer: WebGPURenderer, texture: Texture): GPUTexture | undefined =>
  backendOf(renderer).get(texture).texture;

/** Makes three read one of our buffers, where it would have created its own. */
export function lendBuffer(renderer: WebGPURenderer, attribute: BufferAttribute, buffer: GPUBuffer): void {
  backendOf(renderer).get(attribute).buffer = buffer;
}
