import { onError } from 'tessera-ecs';
import { requestAdapter } from './dawn.ts';
import { createGpuWorld } from './device.ts';

/** A world, and the messages that its `onError` has heard. */
export function createWatchedWorld(on?: GPUDevice) {
  const world = createGpuWorld(undefined, on);
  const errors: string[] = [];
  onError(world, ({ message }) => errors.push(message));
  return { world, errors };
}

export const newDevice = async () => (await requestAdapter()).requestDevice();

/** The console's warnings while some work runs. */
export async function collectWarnings(work: () => unknown) {
  const [warnings, { warn }] = [[], console];
  console.warn = (message) => warnings.push(message);
  try {
    await work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}
