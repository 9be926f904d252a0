// Fails if docs/api has lost anything that was released, or a released program no longer fits the types in dist/.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { findBreaks } from './api/breaks.js';
import { readReports } from './api/reports.js';

const RELEASED = 'test/released';
/** These were released with an untyped parameter or an unchecked null. */
const LOOSE = ['manual/answers.js', 'manual/getting-started.js', 'manual/limits.js'];
/** It imports Dawn, which is no dependency of the package. */
const UNTYPED = ['examples/headless.js'];

for (const sentence of findBreaks(readReports(`${RELEASED}/api`), readReports('docs/api'))) {
  console.error(`This breaks released programs. ${sentence}`);
  process.exitCode = 1;
}

function compile(programs, isStrict) {
  const options = `--ignoreConfig --noEmit --checkJs --skipLibCheck --module nodenext --target es2023 --strict ${isStrict}`;
  const files = programs.map((path) => `${RELEASED}/${path}`).join(' ');
  if (spawnSync(`npx tsc ${options} ${files}`, { shell: true, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}

const strict = ['consumer', 'examples', 'manual']
  .flatMap((folder) => readdirSync(`${RELEASED}/${folder}`).map((name) => `${folder}/${name}`))
  .filter((path) => ![...LOOSE, ...UNTYPED].includes(path));
compile(strict, true);
compile([...LOOSE, 'manual/globals.d.ts'], false);
