interface Branch {
  children?: WeakMap<object, Branch>;
  group?: GPUBindGroup;
}

export type Bindable = GPUBuffer | GPUTextureView | GPUSampler;

const root: Branch = {};

function descend(branch: Branch, key: object): Branch {
  branch.children ??= new WeakMap();
  let child = branch.children.get(key);
  if (!child) {
    child = {};
    branch.children.set(key, child);
  }
  return child;
}

/**
 * The bind group for these resources, made once and collected with any of them.
 * `sizes` limits the first few bindings, which take dynamic offsets.
 */
export function bindGroupOf(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  resources: readonly Bindable[],
  sizes: readonly number[] = [],
): GPUBindGroup {
  const leaf = resources.reduce(descend, descend(root, layout));
  leaf.group ??= device.createBindGroup({
    layout,
    entries: resources.map((resource, binding) => ({
      binding,
      resource: 'mapAsync' in resource ? { buffer: resource, size: sizes[binding] } : resource,
    })),
  });
  return leaf.group;
}
