// The tests that face three, with the oldest version that the package allows.
import { defineConfig } from 'vitest/config';
import usual from './vitest.config.js';

const THREE_PACKAGE = 'three-oldest';

export default defineConfig({
  resolve: { alias: { ...usual.resolve.alias, three: THREE_PACKAGE } },
  test: {
    ...usual.test,
    projects: undefined,
    env: { ...usual.test.env, THREE_PACKAGE },
    // docs/browsers.md says what these two find in that version.
    testNamePattern: /^(?!.*(after temporal antialiasing|the renderer that follows a lost device))/,
    exclude: ['**/mosaic-bundle.test.ts'],
    include: [
      'packages/*/test/three/**/*.test.ts',
      'packages/demo-game/test/mosaic*.test.ts',
      'test/released/programs.test.ts',
      'test/three-version.test.ts',
    ],
  },
});
