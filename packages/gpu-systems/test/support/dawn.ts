import { createRequire } from 'node:module';
import { findSwiftShader, SLOW_ON_SWIFTSHADER } from '../../../../scripts/browsers.js';

type Dawn = typeof import('webgpu');

// DAWN names the binary where this runs as a bundle, away from node_modules.
const { create, globals }: Dawn = process.env.DAWN
  ? createRequire(import.meta.url)(process.env.DAWN)
  : await import('webgpu');
Object.assign(globalThis, globals);

/** Dawn crashes once its instance is collected, or a device whose errors are being listened to. */
export function keepAlive<Item>(item: Item): Item {
  Object.assign(globalThis, { [Symbol('dawn')]: item });
  return item;
}

// Dawn rejects an aborted map a second time in the next turn, and crashes if the promise has been collected by then.
const { mapAsync } = GPUBuffer.prototype;
GPUBuffer.prototype.mapAsync = function (...range) {
  const mapped = mapAsync.apply(this, range);
  return mapped.catch((error) => {
    setImmediate(() => setImmediate(() => mapped));
    throw error;
  });
};

const startDawn = (disabled: string[] = [], ...flags: string[]): GPU =>
  keepAlive(create([`disable-dawn-features=${['timestamp_quantization', ...disabled]}`, ...flags]));

/** The machine's GPU, or Chromium's SwiftShader where it has none. */
export async function requestAdapter(): Promise<GPUAdapter> {
  const swiftShader = findSwiftShader() ?? '';
  if (process.env.VK_ICD_FILENAMES !== swiftShader) {
    const hardware = await startDawn().requestAdapter({ powerPreference: 'high-performance' });
    if (hardware) return hardware;
    process.env.VK_ICD_FILENAMES = swiftShader;
  }
  const software = await startDawn([SLOW_ON_SWIFTSHADER]).requestAdapter();
  if (!software)
    throw new Error('Dawn found no GPU and no SwiftShader. Run `sudo apt-get install chromium libvulkan1`.');
  return software;
}

/** A device that checks every call and runs no shader, for tests of thousands of frames. */
export const requestIdleDevice = async (): Promise<GPUDevice> =>
  ((await startDawn([], 'backend=null').requestAdapter()) as GPUAdapter).requestDevice();
