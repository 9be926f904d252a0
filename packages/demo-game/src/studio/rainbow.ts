import { vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';

/** A bright colour for each hue. They repeat with a period of 1. */
export const rainbow = (hue: Node<'float'>): Node<'vec3'> =>
  vec3(0, 1 / 3, 2 / 3)
    .sub(hue)
    .mul(2 * Math.PI)
    .cos()
    .mul(0.5)
    .add(0.56)
    .min(1)
    .pow(2.2);
