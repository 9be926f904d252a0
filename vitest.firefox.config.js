// The GPU tests and some of the demo, in Firefox: a second WebGPU, with another compiler of WGSL.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { firefox } from './scripts/firefox.js';
import { aliases } from './vite.aliases.js';

const support = (name) => fileURLToPath(new URL(`packages/gpu-systems/test/support/${name}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      ...Object.entries(aliases).map(([find, replacement]) => ({ find, replacement })),
      { find: /^.*\/dawn\.ts$/, replacement: support('browser.ts') },
    ],
  },
  test: {
    include: ['packages/gpu-systems/test/**/*.test.ts', 'packages/demo-game/test/firefox/*.test.ts'],
    // These run no shader. The first weighs V8's heap, and the others read a model from the disk.
    exclude: ['**/long-runs.test.ts', '**/three/{fit-mosaic,drawn-pose}.test.ts'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Firefox looks for finished work every 100 ms, so each of these mostly waits. Six keep two cores busy.
    maxWorkers: 6,
    // Files share a device, and with it the shaders that take seconds to compile.
    isolate: false,
    setupFiles: support('setup.ts'),
    browser: {
      enabled: true,
      headless: true,
      provider: firefox(),
      instances: [{ browser: 'firefox' }],
      api: { host: '127.0.0.1' },
      viewport: { width: 400, height: 300 },
      connectTimeout: 300_000,
      screenshotFailures: false,
    },
  },
});
