/**
 * Makes a device fail every larger buffer whose label matches, as WebGPU does: with an invalid one, and an error later.
 * Returns a function that lifts the limit.
 */
export function limitMemory(device: GPUDevice, bytes = 8 << 20, label = /^/): () => void {
  const { createBuffer, popErrorScope } = device;
  let hasFailed = false;
  device.createBuffer = (descriptor) => {
    if (descriptor.size <= bytes || !label.test(descriptor.label ?? '')) return createBuffer.call(device, descriptor);
    device.pushErrorScope('validation');
    const invalid = createBuffer.call(device, { ...descriptor, usage: 0 });
    popErrorScope.call(device);
    hasFailed = true;
    return invalid;
  };
  device.popErrorScope = () => {
    const failure = hasFailed && ({ message: 'Out of memory.' } as GPUError);
    hasFailed = false;
    return popErrorScope.call(device).then((error) => failure || error);
  };
  return () => void Object.assign(device, { createBuffer, popErrorScope });
}
