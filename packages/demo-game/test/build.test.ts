import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder } from '../../../test/support.ts';
import { DEMO_FOLDER } from './support/browser.ts';
import { openUrl } from './support/demo.ts';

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

  const tab = await openUrl(`${server.resolvedUrls.local[0]}games/tessera/?paused`);
  await tab.started();
  await tab.advance();
  expect(await tab.page.evaluate(() => demo.context.renderer.info.render.calls)).toBeGreaterThan(0);
});
