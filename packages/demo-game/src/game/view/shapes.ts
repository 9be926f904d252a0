import {
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Shape,
  SphereGeometry,
  TorusGeometry,
  Vector2,
} from 'three/webgpu';
import { mergeParts, type Part } from './parts.ts';

const DARK = '#241a33';
const ball = (radius: number): SphereGeometry => new SphereGeometry(radius, 12, 8);
const onBothSides = (parts: (side: number) => Part[]): Part[] => [-1, 1].flatMap(parts);

export const LILY_PAD = mergeParts([[new CylinderGeometry(1.45, 1.45, 0.1, 18, 1, false, 0.9, 5.85), '#1d7a5c']]);

// A lantern has the bulk of a frog, and as much of dark and of white.
export const LANTERN_SHAPE = mergeParts([
  [ball(0.92).scale(1.05, 0.85, 1).translate(0, 0.85, 0)],
  ...[-0.33, 0.33].map(
    (y): Part => [new TorusGeometry(0.86, 0.04, 4, 14).rotateX(Math.PI / 2).translate(0, 0.85 + y, 0), '#fff3d6'],
  ),
  [new CylinderGeometry(0.3, 0.36, 0.16, 10).translate(0, 1.63, 0), '#fff3d6'],
  [new TorusGeometry(0.3, 0.05, 4, 10, Math.PI).translate(0, 1.7, 0), DARK],
]);

/** It faces +z. */
export const FROG_SHAPE = mergeParts([
  [ball(0.92).scale(1.08, 0.78, 0.95).translate(0, 0.75, 0)],
  [
    new TorusGeometry(0.84, 0.05, 4, 10, 1.9)
      .rotateZ(0.62)
      .rotateX(Math.PI / 2)
      .translate(0, 0.88, 0.04),
    DARK,
  ],
  ...onBothSides((side) => [
    [ball(0.33).translate(0.47 * side, 1.42, 0.15)],
    [ball(0.25).translate(0.47 * side, 1.52, 0.31), '#fff3d6'],
    [ball(0.14).translate(0.45 * side, 1.62, 0.45), DARK],
    [
      ball(0.3)
        .scale(1, 0.45, 1.4)
        .translate(0.75 * side, 0.15, 0.65),
    ],
  ]),
]);

/** It faces +z. */
export const BAT_BODY = mergeParts([
  [ball(0.3).scale(1, 0.9, 1.35)],
  ...onBothSides((side) => [
    [new ConeGeometry(0.12, 0.36, 5).translate(0.15 * side, 0.36, 0.15)],
    [ball(0.08).translate(0.12 * side, 0.17, 0.32), 'white'],
  ]),
]);

const WING_OUTLINE = [0, 0.25, 0.6, 0.55, 1.35, 0.05, 0.95, 0, 0.85, -0.35, 0.55, -0.15, 0.35, -0.45, 0, -0.25];
const wing = new Shape(Array.from({ length: 8 }, (_, k) => new Vector2().fromArray(WING_OUTLINE, k * 2)));

/** It reaches along +x. */
export const BAT_WING = mergeParts([
  [new ExtrudeGeometry(wing, { depth: 0.03, bevelEnabled: false }).rotateX(Math.PI / 2)],
]);
