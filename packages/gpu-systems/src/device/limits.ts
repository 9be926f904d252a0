import { show } from '@tessera-ecs/core/internal';

const USEFUL = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxUniformBuffersPerShaderStage',
  'maxTextureDimension2D',
] as const;

/**
 * The `requiredLimits` for `requestDevice`, or for three's `WebGPURenderer`, that let Tessera use all of an adapter.
 * The defaults serve up to about eight million particles a set.
 */
export function requiredLimits(adapter: GPUAdapter): Record<string, number> {
  if (!adapter?.limits) throw new Error(`requiredLimits: the adapter is ${show(adapter)}. Give a GPUAdapter.`);
  return Object.fromEntries(USEFUL.map((name) => [name, adapter.limits[name]]));
}
