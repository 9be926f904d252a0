// Lets vitest's browser mode run in an installed Firefox, with no driver: the page itself talks to vitest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import { findFirefox, findSwiftShader } from './browsers.js';

const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // Keeps it from calling home. The tests are served on 127.0.0.1.
  'network.dns.disabled': true,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.max_script_run_time': 0,
};

/** Opens a page in a headless Firefox with a fresh profile, on SwiftShader. Gives a function that closes it. */
function launch(url) {
  const profile = mkdtempSync(join(tmpdir(), 'tessera-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const firefox = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, XDG_RUNTIME_DIR: profile, VK_ICD_FILENAMES: findSwiftShader() },
    stdio: 'ignore',
  });
  const exited = once(firefox, 'exit');
  return async () => {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  };
}

export const firefox = () =>
  defineBrowserProvider({
    name: 'installed-firefox',
    providerFactory() {
      const closers = [];
      return {
        name: 'installed-firefox',
        supportsParallelism: true,
        getCommandsContext: () => ({}),
        openPage: async (_, url) => void closers.push(launch(url)),
        close: () => Promise.all(closers.splice(0).map((close) => close())),
      };
    },
  });
