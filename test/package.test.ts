import { exec } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { createFolder, REPOSITORY } from './support.ts';

const INSTALL = 'npm install --prefer-offline --no-audit --no-fund';
const { devDependencies } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
const tool = (name) => `"${join(REPOSITORY, 'node_modules/.bin', name)}"`;

const run = (command, cwd) =>
  new Promise((resolve, reject) =>
    exec(command, { cwd }, (error, stdout) => (error ? reject(new Error(error.message + stdout)) : resolve(stdout))),
  );

/** Compiles one of test/consumer against the installed types, the library's own files included, and runs it. */
async function runConsumer(name, folder) {
  copyFileSync(join(REPOSITORY, 'test/consumer', `${name}.ts`), join(folder, `${name}.ts`));
  await run(`${tool('tsc')} --strict --module nodenext --target es2023 ${name}.ts`, folder);
  return run(`node ${name}.js`, folder);
}

let tarball: string;
beforeAll(async () => {
  const folder = createFolder();
  await run(`npm pack --pack-destination "${folder}"`, REPOSITORY);
  tarball = join(folder, readdirSync(folder)[0]);
});

test.each([
  ['a packed tarball', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(REPOSITORY)}`],
])('installed from %s, the package runs and has types, with three and without', async (_, source) => {
  const folder = createFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run(`${INSTALL} "${source()}"`, folder);
  expect(existsSync(join(folder, 'node_modules/three'))).toBe(false);
  expect(await runConsumer('server', folder)).toBe('3\n');
  expect(await run(`node -e "import('tessera-ecs').then((all) => console.log(all.settle.name))"`, folder)).toBe(
    'settle\n',
  );

  await run(`${INSTALL} "three@${devDependencies.three}" "@types/three@${devDependencies['@types/three']}"`, folder);
  expect(await runConsumer('game', folder)).toBe('5\n');
});

test('publint finds nothing wrong with the tarball', async () => {
  expect(await run(`${tool('publint')} run --strict "${tarball}"`, REPOSITORY)).toContain('All good');
});

test('the types of every entry point resolve for ES modules', async () => {
  expect(await run(`${tool('attw')} --profile esm-only "${tarball}"`, REPOSITORY)).toContain('tessera-ecs/three');
});
