export const FEWEST_PARTICLES = 2048;
/** A frame much longer than this could make the browser give up on the GPU. */
const SLOW_MILLISECONDS = 100;
/** The largest of a particle's columns. */
const POSITION_BYTES = 16;

/** Times twice as many particles again and again, and returns why it stopped. */
export async function sweep(
  device: GPUDevice,
  most: number,
  time: (count: number) => Promise<number>,
): Promise<string> {
  for (let count = FEWEST_PARTICLES; count <= most; count *= 2) {
    if (count * POSITION_BYTES >= device.limits.maxStorageBufferBindingSize) return "at the device's largest buffer";
    if ((await time(count)) > SLOW_MILLISECONDS) return `once a frame took over ${SLOW_MILLISECONDS} ms`;
  }
  return 'at the most particles asked for';
}
