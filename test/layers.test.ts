import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createFolder, REPOSITORY } from './support.ts';

const ALLOWED = [
  ['grid', '../device/gpu.ts'],
  ['stages/code', '../resources/kinds.ts'],
  ['three/nodes', 'three/tsl'],
  ['ready-made', '../api.ts'],
];
const REFUSED = [
  ['grid', '../stages/run.ts'],
  ['stages/code', '../../lists/lists.ts'],
  ['mosaic', '../columns/drawn.ts'],
  ['pools', 'three/webgpu'],
  ['answers', '../api.ts'],
  ['ready-made', '../device/gpu.ts'],
  ['ready-made', '@tessera-ecs/core/internal'],
  ['unlisted', './other.ts'],
];

test('the linter refuses an import that points up the layers, or that users of a ready-made stage could not make', () => {
  const root = createFolder();
  for (const name of ['biome.json', '.gitignore', 'scripts/layers.grit'])
    cpSync(join(REPOSITORY, name), join(root, name));
  const cases = [...ALLOWED, ...REFUSED];
  for (const [k, [folder, source]] of cases.entries()) {
    const file = join(root, 'packages/gpu-systems/src', folder, `case-${k}.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `export type { Thing } from '${source}';\n`);
  }
  const biome = join(REPOSITORY, 'node_modules/@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', '--reporter=github'], { cwd: root, encoding: 'utf8' });
  expect(cases.filter((_, k) => stdout.includes(`case-${k}.ts`))).toEqual(REFUSED);
});
