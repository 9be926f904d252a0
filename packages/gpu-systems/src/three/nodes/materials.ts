import {
  EqualDepth,
  LessDepth,
  LessEqualDepth,
  type Material,
  type MeshPhysicalNodeMaterial,
  NeverDepth,
  NoBlending,
  NormalBlending,
} from 'three/webgpu';

type AnyMaterial = Material & Partial<MeshPhysicalNodeMaterial>;

/** Whether it writes depth, and may let what is behind it show all the same. */
export function isGlass(material: Material): boolean {
  const { blending, transmission = 0, transmissionNode, backdropNode } = material as AnyMaterial;
  return (
    material.depthWrite &&
    (material.transparent ||
      material.alphaHash ||
      !material.colorWrite ||
      (blending !== NormalBlending && blending !== NoBlending) ||
      transmission > 0 ||
      !!transmissionNode ||
      !!backdropNode)
  );
}

const ORDINARY_TESTS: readonly number[] = [LessEqualDepth, LessDepth, EqualDepth, NeverDepth];

/** Whether it may be drawn over something that is nearer. */
export const ignoresDepth = ({ depthTest, depthFunc }: Material): boolean =>
  !depthTest || !ORDINARY_TESTS.includes(depthFunc);

/** Whether it may pass for nearer than it is. */
export function feignsDepth(material: Material): boolean {
  const { depthNode, polygonOffset, polygonOffsetFactor, polygonOffsetUnits } = material as AnyMaterial;
  return !!depthNode || (polygonOffset && Math.min(polygonOffsetFactor, polygonOffsetUnits) < 0);
}
