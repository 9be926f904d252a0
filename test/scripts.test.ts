import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createFolder, REPOSITORY } from './support.ts';

const runScript = (name, args, env) =>
  spawnSync(process.execPath, [join(REPOSITORY, 'scripts', name), ...args], { env, encoding: 'utf8' });

/** The whole `PATH` is one folder of stand-ins, so nothing is really installed. */
function runWithStandIns(script, programs, env = {}) {
  const folder = createFolder();
  const usual = { sudo: 'shift; exec "$@"', ldconfig: 'echo libvulkan.so.1' };
  for (const [name, code] of Object.entries({ ...usual, ...programs })) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
  }
  return { folder, ...runScript(script, [], { PATH: folder, ...env }) };
}

describe.runIf(process.platform === 'linux')('ensure-firefox', () => {
  const ensureFirefox = (programs) => runWithStandIns('ensure-firefox.js', programs);

  test('leaves a machine that has Firefox alone', () => {
    expect(ensureFirefox({ firefox: '', 'apt-get': 'echo ran' })).toMatchObject({ status: 0, stdout: '' });
  });

  test('installs Firefox where it may', () => {
    const { folder, status } = ensureFirefox({ 'apt-get': '[ $1 != install ] || echo "$@" > $PATH/firefox-esr' });
    expect([status, readFileSync(join(folder, 'firefox-esr'), 'utf8')]).toEqual([
      0,
      expect.stringMatching(/--yes.* firefox-esr/),
    ]);
  });

  test('stops with the command to run where it may not', () => {
    const { status, stderr } = ensureFirefox({});
    expect([status, stderr]).toEqual([1, expect.stringContaining('sudo apt-get install firefox-esr')]);
  });
});

describe.runIf(process.platform === 'linux')('ensure-chromium', () => {
  const ensureChromium = (programs, env?) => runWithStandIns('ensure-chromium.js', programs, env);

  test('leaves a machine that has Chromium alone', () => {
    expect(ensureChromium({ chromium: '', 'apt-get': 'echo ran' })).toMatchObject({ status: 0, stdout: '' });
  });

  test('installs Chromium where it may, and says so', () => {
    const { folder, status, stdout } = ensureChromium({ 'apt-get': '[ $1 != install ] || echo "$@" > $PATH/chromium' });
    expect([status, stdout]).toEqual([0, expect.stringContaining('Installing chromium')]);
    expect(readFileSync(join(folder, 'chromium'), 'utf8')).toMatch(/--yes.* chromium/);
  });

  test.each([
    ['there is no apt-get', {}],
    ['there is Chromium and no Vulkan loader', { chromium: '', ldconfig: 'echo libc.so.6' }],
    ['the install fails', { 'apt-get': '[ $1 = --version ]' }],
  ])('stops with the command to run when %s', (_, programs) => {
    const { status, stderr } = ensureChromium(programs);
    expect([status, stderr]).toEqual([1, expect.stringContaining('sudo apt-get install chromium')]);
  });

  test('stops when CHROMIUM names no file', () => {
    const { status, stderr } = ensureChromium({ chromium: '' }, { CHROMIUM: 'nowhere' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('CHROMIUM is "nowhere"')]);
  });
});

test('count-tests counts a file that did not load as a failure, and a skipped test as neither', () => {
  const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });
  const report = join(createFolder(), 'report.json');
  const testResults = [
    file('passed', 'passed', 'skipped'),
    file('failed', 'passed', 'failed', 'failed'),
    file('failed'),
  ];
  writeFileSync(report, JSON.stringify({ testResults }));
  expect(runScript('count-tests.js', [report]).stdout).toBe('2 passed, 3 failed\n');
});

test('count-tests adds up its reports, and counts a run that left none as a failure', () => {
  const [report, missing] = ['report.json', 'missing.json'].map((name) => join(createFolder(), name));
  const testResults = [{ status: 'passed', assertionResults: [{ status: 'passed' }] }];
  writeFileSync(report, JSON.stringify({ testResults }));
  expect(runScript('count-tests.js', [report, missing, report]).stdout).toBe('2 passed, 1 failed\n');
});

test('the GPU tests bundle, and those with tables, skips and clean-ups run without vitest', () => {
  const folder = createFolder();
  expect(runScript('bundle.js', ['tests', folder])).toMatchObject({ status: 0 });
  const webgpu = dirname(createRequire(join(REPOSITORY, 'packages/gpu-systems/')).resolve('webgpu'));
  symlinkSync(dirname(webgpu), join(folder, 'node_modules'), 'junction');
  for (const name of ['answers-picking', 'three-fit-capsules', 'three-warps']) {
    const { status, stdout } = spawnSync(process.execPath, ['--test-reporter=tap', `${name}.test.mjs`], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect([name, status, stdout.match(/^ *not ok.*/gm)]).toEqual([name, 0, null]);
    expect(stdout).toMatch(/^ok 1 /m);
  }
});
