// Takes the place of dawn.ts where the tests run in a browser.

export const keepAlive = <Item>(item: Item): Item => item;

export async function requestAdapter(): Promise<GPUAdapter> {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('The browser found no GPU and no SwiftShader.');
  return adapter;
}

/** What each module and layout was made from, as text. */
const recipes = new WeakMap<object, string>();
const recipeOf = (descriptor: object) =>
  JSON.stringify(descriptor, (key, value) => (key === 'label' ? undefined : (recipes.get(value) ?? value)));

for (const method of ['createShaderModule', 'createBindGroupLayout', 'createPipelineLayout']) {
  const create = GPUDevice.prototype[method];
  GPUDevice.prototype[method] = function (descriptor) {
    const made = create.call(this, descriptor);
    recipes.set(made, recipeOf(descriptor));
    return made;
  };
}

// Firefox would compile the same pipeline again for every world, where Dawn hands out the one that it has.
const pipelinesByDevice = new WeakMap<GPUDevice, Map<string, GPUComputePipeline>>();
const { createComputePipeline } = GPUDevice.prototype;
GPUDevice.prototype.createComputePipeline = function (descriptor) {
  const [pipelines, recipe] = [pipelinesByDevice.get(this) ?? new Map(), recipeOf(descriptor)];
  const pipeline = pipelines.get(recipe) ?? createComputePipeline.call(this, descriptor);
  pipelinesByDevice.set(this, pipelines.set(recipe, pipeline));
  return pipeline;
};
