import { onTestFinished, vi } from 'vitest';
import { requestAdapter } from '../../packages/gpu-systems/test/support/dawn.ts';
import { device } from '../../packages/gpu-systems/test/support/device.ts';

/** Loads a program with the globals that the manual takes for granted. They go when the test ends. */
export function withWebGpu<Program>(load: () => Promise<Program>): Promise<Program> {
  vi.stubGlobal('device', device).stubGlobal('navigator', { gpu: { requestAdapter } });
  onTestFinished(() => void vi.unstubAllGlobals());
  return load();
}
