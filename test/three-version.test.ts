import { REVISION } from 'three/webgpu';
import { expect, test } from 'vitest';
import { devDependencies, peerDependencies } from '../package.json' with { type: 'json' };
import { openTestScene } from '../packages/demo-game/test/support/demo.ts';

test('the tests and their pages run the oldest three that is allowed, or else the newest', async () => {
  const range = process.env.THREE_PACKAGE ? peerDependencies.three : devDependencies.three;
  const [, revision] = range.match(/0\.(\d+)\./);
  const { page } = await openTestScene('pixels');
  expect([REVISION, await page.evaluate(() => window.__THREE__)]).toEqual([revision, revision]);
});
