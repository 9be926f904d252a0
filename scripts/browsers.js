import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const CHROMIUMS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const onPath = (names) =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

/** @returns {string | undefined} The browser named by `CHROMIUM`, or else the first on the `PATH`. */
export const findChromium = () => process.env.CHROMIUM || [...onPath(CHROMIUMS), MAC_CHROME].find(existsSync);

/** @returns {string | undefined} The browser named by `FIREFOX`, or else the first on the `PATH`. */
export const findFirefox = () => process.env.FIREFOX || onPath(['firefox-esr', 'firefox']).find(existsSync);

/** @returns {string | undefined} The Vulkan manifest of the software GPU that comes with Chromium. */
export function findSwiftShader() {
  const chromium = findChromium();
  // Debian's `chromium` is a launcher script, far from the browser's own folder.
  const folders = [...(chromium ? [dirname(realpathSync(chromium))] : []), '/usr/lib/chromium'];
  return folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find((path) => existsSync(path));
}

/**
 * A feature for Dawn to do without on SwiftShader, which zeroes workgroup memory with an instruction for each word
 * and so takes three times as long to compile. Dawn then zeroes it in a loop.
 */
export const SLOW_ON_SWIFTSHADER = 'use_vulkan_zero_initialize_workgroup_memory_extension';
