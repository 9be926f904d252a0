// Bundles the benchmark or the GPU tests into single files, for a machine that has Node and Dawn but no packages.
// Usage: node scripts/bundle.js bench|tests FOLDER [part of a test file's path]
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { aliases } from '../vite.aliases.js';

const inPackage = (path) => fileURLToPath(new URL(`../packages/gpu-systems/${path}`, import.meta.url));

const [what, outDir, filter = ''] = process.argv.slice(2);
const tests = readdirSync(inPackage('test'), { recursive: true }).filter((path) => path.endsWith('.test.ts'));
const entries =
  what === 'bench'
    ? [['bench', inPackage('bench/main.ts')]]
    : tests
        .filter((path) => path.includes(filter))
        .map((path) => [path.replaceAll('/', '-'), join(inPackage('test'), path)]);

for (const [name, entry] of entries) {
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias: { ...aliases, vitest: inPackage('test/support/node-test.ts') } },
    ssr: { noExternal: true, external: ['webgpu'] },
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: `${basename(name, '.ts')}.mjs`, codeSplitting: false } },
    },
  });
}
