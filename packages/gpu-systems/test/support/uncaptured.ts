const messages: string[] = [];

/** Fails the test that is running once it ends, whatever it catches. */
export const failLater = (message: string): void => void messages.push(message);

export function watchForErrors(device: GPUDevice): void {
  device.addEventListener('uncapturederror', (event) => failLater(event.error.message));
}

export function expectNoUncapturedError(): void {
  if (messages.length > 0)
    throw new Error(`The device had errors that nothing caught:\n${messages.splice(0).join('\n')}`);
}
