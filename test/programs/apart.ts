// Bundles a user's program with the library's source, and runs it in a process or a tab of its own.
import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build, preview } from 'vite';
import { onTestFinished } from 'vitest';
import { openUrl } from '../../packages/demo-game/test/support/demo.ts';
import { requestAdapter } from '../../packages/gpu-systems/test/support/dawn.ts';
import { aliases } from '../../vite.aliases.js';
import { createFolder, REPOSITORY } from '../support.ts';

const PAGE = '<link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="main.mjs"></script>';

async function bundle(program: URL) {
  const outDir = createFolder();
  const rolldownOptions = {
    input: fileURLToPath(program),
    external: ['webgpu'],
    output: { entryFileNames: 'main.mjs' },
  };
  const config = { configFile: false, logLevel: 'error', build: { outDir, minify: false, rolldownOptions } } as const;
  await build({ ...config, resolve: { alias: aliases } });
  return { outDir, config };
}

/** Gives what the program printed. */
export async function runInNode(program: URL): Promise<string> {
  // Leaves the environment set so that Dawn finds an adapter in the program's process too.
  await requestAdapter();
  const { outDir } = await bundle(program);
  symlinkSync(join(REPOSITORY, 'packages/gpu-systems/node_modules'), join(outDir, 'node_modules'), 'junction');
  return (await promisify(execFile)(process.execPath, [join(outDir, 'main.mjs')])).stdout;
}

/** The tab is 256 pixels square, and the test fails if the page logs an error. */
export async function openInBrowser(program: URL) {
  const { outDir, config } = await bundle(program);
  writeFileSync(join(outDir, 'index.html'), PAGE);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const printed: string[] = [];
  const prepare = async (page) => page.on('console', (message) => printed.push(message.text()));
  const tab = await openUrl(server.resolvedUrls.local[0], { width: 256, height: 256, prepare });
  return { printed, findPixels: async (matches) => (await tab.screenshot()).find(matches) };
}
