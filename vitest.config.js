import { defineConfig } from 'vitest/config';
import { aliases } from './vite.aliases.js';

const ALL = ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'];

// This weighs the heap, so it has a process to itself.
const ALONE = ['packages/gpu-systems/test/device/long-runs.test.ts'];

// These install, build or bundle the project.
const PACKAGING = [
  'test/{package,api-breaks,scripts}.test.ts',
  'packages/demo-game/test/{build,react-example}.test.ts',
];

// These play whole games and programs, whose parts have tests of their own.
const GAMES = [
  'packages/demo-game/test/{game,courtyard,horde}/*.test.ts',
  'packages/demo-game/test/benchmark.test.ts',
  'test/examples.test.ts',
];

// These share a device, and with it the shaders that software rendering takes seconds to compile.
const ON_DAWN = [
  'packages/core/test/**/*.test.ts',
  'packages/gpu-systems/test/**/!(long-runs).test.ts',
  'packages/demo-game/test/rules/*.test.ts',
  'test/{docs,recipes}.test.ts',
  'test/released/manual.test.ts',
];

// Compiling a shader takes and frees much memory, which glibc would otherwise get from the kernel anew, page by page.
const GLIBC_TUNABLES = 'glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:glibc.malloc.mmap_threshold=0x2000000';

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    // Software rendering compiles and draws slowly, and uses every core by itself.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    isolate: false,
    env: { GLIBC_TUNABLES },
    setupFiles: ['test/setup.ts', 'packages/gpu-systems/test/support/setup.ts'],
    // They run in the order of their names. `dawn` has many short files, which keep both workers busy to the end.
    projects: [
      { extends: true, test: { name: 'alone', include: ALONE, isolate: true } },
      {
        extends: true,
        test: {
          name: 'chromium',
          include: ALL,
          exclude: [...ALONE, ...PACKAGING, ...GAMES, ...ON_DAWN, '**/test/firefox/**'],
        },
      },
      { extends: true, test: { name: 'dawn', include: ON_DAWN } },
      { extends: true, test: { name: 'games', include: GAMES } },
      { extends: true, test: { name: 'packaging', include: PACKAGING } },
    ],
  },
});
