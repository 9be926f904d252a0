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

/** The bind group for these resources, made once and collected with any of them. The slices take dynamic offsets. */
export function bindGroupOf(
  device: GPUDevice,
  { layout, uniformSizes }: { layout: GPUBindGroupLayout; uniformSizes: readonly number[] },
  slices: readonly { buffer: GPUBuffer }[],
  resources: readonly Bindable[],
): GPUBindGroup {
  let leaf = descend(root, layout);
  for (const { buffer } of slices) leaf = descend(leaf, buffer);
  for (const resource of resources) leaf = descend(leaf, resource);
  leaf.group ??= device.createBindGroup({
    layout,
    entries: [...slices.map(({ buffer }) => buffer), ...resources].map((resource, binding) => ({
      binding,
      resource: 'mapAsync' in resource ? { buffer: resource, size: uniformSizes[binding] } : resource,
    })),
  });
  return leaf.group;
}
