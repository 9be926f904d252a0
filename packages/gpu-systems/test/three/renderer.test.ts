import { createWorld } from 'bitecs';
import { attachRenderer } from 'tessera-ecs/three';
import { WebGPURenderer } from 'three/webgpu';
import { expect, test } from 'vitest';

const canvas = { width: 1, height: 1, style: {} };

test.each([
  ['a renderer forced onto WebGL', new WebGPURenderer({ canvas, forceWebGL: true }), /running on WebGL.*forceWebGL/],
  ['a WebGLRenderer', { isWebGLRenderer: true }, /running on WebGL.*Use a WebGPURenderer/],
  ['a renderer before init', new WebGPURenderer({ canvas }), /no device yet.*await renderer\.init\(\)/],
])('attachRenderer refuses %s, with the fix', (_, renderer, message) => {
  expect(() => attachRenderer(createWorld(), renderer)).toThrow(message);
});
