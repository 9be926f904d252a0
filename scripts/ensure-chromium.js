// The tests need Chromium, for the demo and for its software GPU. This installs Debian's where it may.
import { spawnSync } from 'node:child_process';
import { findChromium } from './browsers.js';
import { checkNamedBrowser, install, stop } from './install.js';

const PACKAGES = ['chromium', 'libvulkan1'];

/** Dawn reaches SwiftShader through the system's Vulkan loader, which Debian's Chromium does not depend on. */
function lacksVulkanLoader() {
  const { stdout } = spawnSync('ldconfig', ['-p'], { env: { PATH: `${process.env.PATH}:/sbin` } });
  return stdout?.includes('libvulkan.so.1') === false;
}

const isReady = () => findChromium() !== undefined && !lacksVulkanLoader();

checkNamedBrowser('CHROMIUM');
if (!isReady()) install('Chromium and its software GPU', PACKAGES);
if (!isReady()) {
  const command =
    { darwin: 'brew install --cask google-chrome', win32: 'winget install Google.Chrome' }[process.platform] ??
    `sudo apt-get install ${PACKAGES.join(' ')}`;
  stop(
    `The tests need Chromium and its software GPU. Run:\n\n  ${command}\n\nCHROMIUM can name a browser off the PATH.`,
  );
}
