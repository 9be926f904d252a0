import { expect, test } from 'vitest';
import { openPixels } from './support.ts';

test("three's private backend still works as the library assumes", async () => {
  const { page } = await openPixels();
  const found = await page.evaluate(async ({ device, context: { renderer } } = demo) => {
    const texture = new three.DataTexture(new Uint8Array(24), 3, 2);
    texture.needsUpdate = true;
    renderer.initTexture(texture);

    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: 8, usage });
    device.queue.writeBuffer(buffer, 0, Uint32Array.of(7, 0));
    const attribute = new three.StorageBufferAttribute(new Uint32Array(2), 1);
    const words = three.TSL.storage(attribute, 'uint');
    const increment = three.TSL.Fn(() => void words.element(0).addAssign(1))().compute(1);
    for (let round = 0; round < 2; round++) {
      attribute.dispose();
      backend.lendBuffer(renderer, attribute, buffer);
      renderer.compute(increment);
    }
    return {
      isWebGPU: backend.runsOnWebGPU(renderer),
      hasDevice: backend.deviceOf(renderer) === device,
      textureWidth: backend.gpuTextureOf(renderer, texture).width,
      lentWord: new Uint32Array(await renderer.getArrayBufferAsync(attribute))[0],
    };
  });
  expect(found).toEqual({ isWebGPU: true, hasDevice: true, textureWidth: 3, lentWord: 9 });
});
