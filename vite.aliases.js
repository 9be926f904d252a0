import { fileURLToPath } from 'node:url';

const source = (path) => fileURLToPath(new URL(`packages/${path}`, import.meta.url));

/** The demo, the tests and the benchmark import the public entry points by name, and get their source. */
export const aliases = {
  'tessera-ecs/three': source('gpu-systems/src/three/index.ts'),
  'tessera-ecs/core': source('core/src/index.ts'),
  'tessera-ecs': source('gpu-systems/src/index.ts'),
  // Set by vitest.oldest-three.config.js, for the pages that its tests build.
  ...(process.env.THREE_PACKAGE && { three: process.env.THREE_PACKAGE }),
};
