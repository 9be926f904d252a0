import { deepStrictEqual } from 'node:assert';

const messages: string[] = [];

export function watchForErrors(device: GPUDevice): void {
  device.addEventListener('uncapturederror', (event) => messages.push(event.error.message));
}

export const expectNoUncapturedError = (): void => deepStrictEqual(messages.splice(0), []);
