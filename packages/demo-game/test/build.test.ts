import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder } from '../../../test/support.ts';
import { openUrl } from './support/demo.ts';
import { DEMO_FOLDER } from './support/site.ts';

test('the built demo runs from a folder deep in a site', async () => {
  const site = createFolder();
  await build({ root: DEMO_FOLDER, logLevel: 'error', build: { outDir: join(site, 'games/tessera') } });
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    build: { outDir: site },
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());

  const tab = await openUrl(`${server.resolvedUrls.local[0]}games/tessera/?paused&scene=sockets`);
  await tab.started();
  await tab.advance();
  expect(await tab.page.evaluate(() => demo.context.renderer.info.render.calls)).toBeGreaterThan(0);
});

test('on the development server, an edit to the WGSL of the sparks replaces their stage without a reload', async () => {
  let edit = (code) => code;
  const editor = { name: 'editor', transform: (code, id) => (id.includes('sparks.wgsl') ? edit(code) : null) };
  const server = await createServer({
    root: DEMO_FOLDER,
    cacheDir: createFolder(),
    logLevel: 'error',
    plugins: [editor],
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  const tab = await openUrl(`${(await server.listen()).resolvedUrls.local[0]}?paused&scene=sparks`);
  await tab.started();

  edit = () => "export const FLY = 'oops();';";
  await server.reloadModule(await server.moduleGraph.getModuleByUrl('/src/rules/sparks.wgsl.ts'));
  expect(await tab.page.textContent('#errors li')).toMatch(/does not compile, at line 1.*oops/s);
  expect(tab.errors.splice(0)).toContainEqual(expect.stringContaining('oops'));
});
