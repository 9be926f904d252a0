// The tests need Chromium, for the demo and for its software GPU. This installs Debian's where it may.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.js';

const PACKAGES = ['chromium', 'libvulkan1'];

const succeeds = ([program, ...args], stdio = 'ignore') =>
  spawnSync(program, args, { stdio, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }).status === 0;

function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Dawn reaches SwiftShader through the system's Vulkan loader, which Debian's Chromium does not depend on. */
function lacksVulkanLoader() {
  const { stdout } = spawnSync('ldconfig', ['-p'], { env: { PATH: `${process.env.PATH}:/sbin` } });
  return stdout?.includes('libvulkan.so.1') === false;
}

const isReady = () => findChromium() !== undefined && !lacksVulkanLoader();

function install() {
  const apt = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '--non-interactive', 'apt-get'];
  if (!succeeds([...apt, '--version'])) return;
  console.log(`The tests need Chromium and its software GPU. Installing ${PACKAGES.join(' and ')} with apt-get.`);
  // One source that cannot be reached fails the update, and the install may work all the same.
  succeeds([...apt, 'update', '-qq'], 'inherit');
  succeeds([...apt, 'install', '-qq', '--yes', '--no-install-recommends', ...PACKAGES], 'inherit');
}

if (process.env.CHROMIUM && !existsSync(process.env.CHROMIUM)) {
  stop(`CHROMIUM is "${process.env.CHROMIUM}", and there is no such file. Give a browser's full path, or unset it.`);
}
if (!isReady()) install();
if (!isReady()) {
  const command =
    { darwin: 'brew install --cask google-chrome', win32: 'winget install Google.Chrome' }[process.platform] ??
    `sudo apt-get install ${PACKAGES.join(' ')}`;
  stop(
    `The tests need Chromium and its software GPU. Run:\n\n  ${command}\n\nCHROMIUM can name a browser off the PATH.`,
  );
}
