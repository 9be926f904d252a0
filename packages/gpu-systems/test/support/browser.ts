// Takes the place of dawn.ts where the tests run in a browser.

export const keepAlive = <Item>(item: Item): Item => item;

export async function requestAdapter(): Promise<GPUAdapter> {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('The browser found no GPU and no SwiftShader.');
  return adapter;
}
