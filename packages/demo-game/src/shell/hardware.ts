/** A rough guess at a GPU's strength, by which a scene picks its particle count. */
export type Hardware = 'software' | 'modest' | 'strong';

export function guessHardware({ adapterInfo }: GPUDevice): Hardware {
  const { isFallbackAdapter, vendor, architecture } = adapterInfo;
  if (isFallbackAdapter || architecture === 'swiftshader') return 'software';
  return matchMedia('(pointer: coarse)').matches || vendor === 'intel' ? 'modest' : 'strong';
}
