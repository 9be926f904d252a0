/// <reference types="@webgpu/types" preserve="true" />
export * from '@tessera-ecs/core';
export { attachDevice } from './device/gpu.ts';
export { settle } from './device/settle.ts';
