import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  BoxGeometry,
  type BufferGeometry,
  CatmullRomCurve3,
  Group,
  MathUtils,
  Mesh,
  MeshStandardNodeMaterial,
  TubeGeometry,
  Vector3,
} from 'three/webgpu';
import { type Cut, weave } from './fabric.ts';

export const BRIDGE = { length: 3.2, width: 0.6, height: 1.25, rail: 0.55, sag: 0.3 };
const PLANKS = 20;
/** The simulated quads across it: two up each side, and two for the deck. */
const ACROSS = 6;

export const WOOD = new MeshStandardNodeMaterial({ color: '#b9793f', roughness: 0.8 });
export const HEMP = new MeshStandardNodeMaterial({ color: '#ecd7a4', roughness: 0.9 });

/** To the solver it is a trough of cloth along x: `u` goes down from one rail, over the deck and up to the other. */
const TROUGH: Cut = (u, v) => {
  const { length, width, height, rail, sag } = BRIDGE;
  const out = (u - 0.5) * ACROSS;
  const up = Math.max(Math.abs(out) - 1, 0) / 2;
  const z = (MathUtils.clamp(out, -1, 1) * width) / 2 + Math.sign(out) * up * 0.1;
  return [(v - 0.5) * length, height + up * rail - sag * 4 * v * (1 - v), z];
};

const at = (column: number, v: number): Vector3 => new Vector3(...TROUGH(column / ACROSS, v));

function cord(radius: number, pieces: number, place: (share: number) => Vector3): BufferGeometry {
  const points = Array.from({ length: pieces + 1 }, (_, k) => place(k / pieces));
  return new TubeGeometry(new CatmullRomCurve3(points), pieces, radius, 6);
}

/** The trough, and the planks and cords that are drawn on it, with a group for each of `[WOOD, HEMP]`. */
export function createSpan(): { coarse: BufferGeometry; drawn: BufferGeometry } {
  const planks = Array.from({ length: PLANKS }, (_, k) => {
    const [from, to] = [at(3, k / PLANKS), at(3, (k + 1) / PLANKS)];
    return new BoxGeometry(0.13, 0.025, BRIDGE.width - 0.03, 1, 1, 2)
      .rotateZ(Math.atan2(to.y - from.y, to.x - from.x))
      .translate(...from.lerp(to, 0.5).toArray());
  });
  const cables = [0, 2, 4, 6].map((column) => cord(0.017, 2 * PLANKS, (v) => at(column, v)));
  const hangers = Array.from({ length: PLANKS / 2 - 1 }, (_, k) =>
    [0, 4].map((column) => cord(0.008, 4, (share) => at(column + 2 * share, (2 * k + 2) / PLANKS))),
  );
  const parts = [planks, [...cables, ...hangers.flat()]].map((each) => mergeGeometries(each));
  return { coarse: weave(TROUGH, ACROSS, PLANKS), drawn: mergeGeometries(parts, true) };
}

/** A platform on four posts at each end of the span. */
export function createTowers(): Group {
  const { length, width, height, rail } = BRIDGE;
  const top = height + rail + 0.08;
  const parts = [-1, 1].flatMap((end) => [
    new BoxGeometry(0.6, 0.06, width + 0.3).translate(end * (length / 2 + 0.28), height - 0.02, 0),
    ...[-1, 1].flatMap((side) => [
      new BoxGeometry(0.08, top, 0.08).translate((end * length) / 2, top / 2, side * (width / 2 + 0.1)),
      new BoxGeometry(0.08, height, 0.08).translate(end * (length / 2 + 0.5), height / 2, side * (width / 2 + 0.1)),
    ]),
  ]);
  return new Group().add(
    Object.assign(new Mesh(mergeGeometries(parts), WOOD), { castShadow: true, receiveShadow: true }),
  );
}
