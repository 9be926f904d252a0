import { defineConfig } from 'vitest/config';
import { aliases } from './vite.aliases.js';

export default defineConfig({
  resolve: { alias: aliases },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/*.test.ts'],
    // Software rendering compiles and draws slowly, and uses every core by itself.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
