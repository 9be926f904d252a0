import { defineConfig } from 'vitest/config';
import { aliases } from './vite.aliases.js';

const ALL = ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'];

// These share a process, and with it the shaders that software rendering takes seconds to compile.
const ON_DAWN = [
  'packages/core/test/**/*.test.ts',
  'packages/gpu-systems/test/**/!(long-runs).test.ts',
  'packages/demo-game/test/{rules,game}/!(page).test.ts',
  'test/docs.test.ts',
  'test/released/manual.test.ts',
];

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    // Software rendering compiles and draws slowly, and uses every core by itself.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    setupFiles: 'packages/gpu-systems/test/support/setup.ts',
    projects: [
      { extends: true, test: { name: 'apart', include: ALL, exclude: [...ON_DAWN, '**/test/firefox/**'] } },
      { extends: true, test: { name: 'together', include: ON_DAWN, isolate: false } },
    ],
  },
});
