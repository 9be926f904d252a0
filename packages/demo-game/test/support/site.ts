import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

export const DEMO_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Serves the built demo, with each of test/pages as `NAME.js` and the shell as `start.js`.
 * A tab loads that in a third of the time that it takes over Vite's development server.
 */
export async function serveSite() {
  const pages = readdirSync(join(DEMO_FOLDER, 'test/pages')).map((file) => `test/pages/${file}`);
  const input = ['index.html', 'src/shell/start.ts', ...pages].map((file) => join(DEMO_FOLDER, file));
  const outDir = mkdtempSync(join(tmpdir(), 'tessera-site-'));
  const rolldownOptions = {
    input,
    preserveEntrySignatures: 'allow-extension',
    output: { entryFileNames: '[name].js' },
  };
  const config = { root: DEMO_FOLDER, logLevel: 'error', build: { outDir, minify: false, rolldownOptions } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    close: () => server.close().then(() => rmSync(outDir, { recursive: true })),
  };
}
