import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support.ts';

const RELEASED = join(REPOSITORY, 'test/released');

test('nothing in test/released has been edited, added or removed: mend the library, not the program', () => {
  const hashOf = (path) =>
    createHash('sha256')
      .update(readFileSync(join(RELEASED, path)))
      .digest('hex');
  const found = readdirSync(RELEASED, { recursive: true })
    .filter((path) => statSync(join(RELEASED, path)).isFile())
    .map((path) => `${hashOf(path)}  ${path.replaceAll(sep, '/')}`);
  const recorded = readFileSync(join(REPOSITORY, 'test/released.sha256'), 'utf8').trim().split('\n');
  expect(found.sort()).toEqual(recorded.sort());
});
