// What the scripts that provide the tests' browsers share.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const succeeds = ([program, ...args], stdio = 'ignore') =>
  spawnSync(program, args, { stdio, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }).status === 0;

export function stop(message) {
  console.error(message);
  process.exit(1);
}

export function checkNamedBrowser(variable) {
  const path = process.env[variable];
  if (path && !existsSync(path)) {
    stop(`${variable} is "${path}", and there is no such file. Give a browser's full path, or unset it.`);
  }
}

/** Installs Debian's packages where it may, and otherwise does nothing. */
export function install(needed, packages) {
  const apt = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '--non-interactive', 'apt-get'];
  if (!succeeds([...apt, '--version'])) return;
  console.log(`The tests need ${needed}. Installing ${packages.join(' and ')} with apt-get.`);
  // One source that cannot be reached fails the update, and the install may work all the same.
  succeeds([...apt, 'update', '-qq'], 'inherit');
  succeeds([...apt, 'install', '-qq', '--yes', '--no-install-recommends', ...packages], 'inherit');
}
