// Writes a picture of one of the demo's scenes.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';

const USAGE =
  'Usage: node scripts/screenshot.js SCENE FILE.png [--size 1280x720] [--seconds 2] [--panels] [--set LABEL=JSON]…';
const STEP = 1 / 20;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string', default: '1280x720' },
    seconds: { type: 'string', default: '2' },
    panels: { type: 'boolean', default: false },
    set: { type: 'string', multiple: true, default: [] },
  },
});
const [scene, file] = positionals;
const [width, height] = values.size.split('x').map(Number);
if (!file || !(width > 0 && height > 0 && values.seconds >= 0)) {
  console.error(USAGE);
  process.exit(1);
}

const harness = fileURLToPath(new URL('../packages/demo-game/test/support/browser.ts', import.meta.url));
const browser = await (await runnerImport(harness)).module.startBrowser();
try {
  const tab = await browser.openScene(scene, { width, height });
  for (const [label, value] of values.set.map((each) => each.split('=')))
    await tab.setControl(label, JSON.parse(value));
  await tab.advance(Math.max(1, Math.round(values.seconds / STEP)), STEP);
  writeFileSync(file, (await tab.screenshot({ panels: values.panels })).png);
  for (const error of tab.errors) console.error(error);
  process.exitCode = tab.errors.length > 0 ? 1 : 0;
} finally {
  await browser.close();
}
