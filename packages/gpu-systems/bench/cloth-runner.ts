import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  Bone,
  type BufferGeometry,
  CapsuleGeometry,
  Float32BufferAttribute,
  MathUtils,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three/webgpu';

/** The points along each side of a cape, which is a metre long. */
export const ACROSS = 32;

/** Each hangs down from its joint, which is given from its parent's. `swing` is in radians. */
const LIMBS = [
  { parent: -1, joint: [0, 1.35, 0], radius: 0.15, length: 0.25, swing: 0.1 },
  { parent: 0, joint: [0, -0.35, 0], radius: 0.14, length: 0.1, swing: 0.05 },
  ...[1, -1].flatMap((side, k) => [
    { parent: 0, joint: [0.24 * side, 0, 0], radius: 0.06, length: 0.55, swing: 0.6 * side },
    { parent: 1, joint: [0.1 * side, -0.1, 0], radius: 0.08, length: 0.4, swing: -0.7 * side },
    { parent: 3 + 3 * k, joint: [0, -0.4, 0], radius: 0.07, length: 0.4, swing: -0.4 * side },
  ]),
];

function createBones(): Bone[] {
  const bones = LIMBS.map(() => new Bone());
  for (const [k, { parent, joint }] of LIMBS.entries()) {
    bones[k].position.fromArray(joint);
    bones[parent]?.add(bones[k]);
  }
  bones[0].updateMatrixWorld();
  return bones;
}

/** To a bone, and by a share that depends on the height to the next. */
function weigh(geometry: BufferGeometry, bone: number, shareAt = (_: number) => 0): BufferGeometry {
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, vertex) => shareAt(position.getY(vertex)));
  const joints = shares.flatMap((share) => [bone, share > 0 ? bone + 1 : 0, 0, 0]);
  const weights = shares.flatMap((share) => [1 - share, share, 0, 0]);
  return geometry
    .setAttribute('skinIndex', new Uint16BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
}

const BODY = mergeGeometries(
  createBones().map(({ matrixWorld }, k) => {
    const { radius, length } = LIMBS[k];
    return weigh(new CapsuleGeometry(radius, length).translate(0, -length / 2, 0).applyMatrix4(matrixWorld), k);
  }),
);
const CAPE = weigh(
  new PlaneGeometry(0.6, 1, ACROSS - 1, ACROSS - 1).translate(0, 0.95, -0.2),
  0,
  (y) => 1 - MathUtils.smoothstep(y, 0.9, 1.3),
);

/** The k-th of so many figures in capes, each of which runs round its own circle and swings all eight limbs. */
export function createRunner(k: number, count: number) {
  const bones = createBones();
  const skeleton = new Skeleton(bones);
  const [body, cape] = [new SkinnedMesh(BODY), new SkinnedMesh(CAPE)];
  body.add(bones[0], cape);
  for (const mesh of [body, cape]) mesh.bind(skeleton);
  const across = Math.ceil(Math.sqrt(count));
  const [x, z] = [k % across, Math.floor(k / across)].map((place) => (place - across / 2) * 5);

  function pose(seconds: number): void {
    const angle = k + 2 * seconds;
    body.position.set(x + 1.5 * Math.sin(angle), 0, z + 1.5 * Math.cos(angle));
    body.rotation.y = angle + Math.PI / 2;
    for (const [limb, bone] of bones.entries()) bone.rotation.x = LIMBS[limb].swing * Math.sin(8 * seconds);
  }
  /** Where the cape's first vertex belongs. */
  function collar(): Vector3 {
    body.updateMatrixWorld();
    return cape.localToWorld(cape.getVertexPosition(0, new Vector3()));
  }
  pose(0);
  return { body, cape, pose, collar };
}

/** How far the deepest of some points is within a runner. */
export function depthInLimbs({ skeleton }: SkinnedMesh, points: Vector3[]): number {
  const own = new Vector3();
  let depth = 0;
  for (const [k, { radius, length }] of LIMBS.entries()) {
    skeleton.bones[k].updateWorldMatrix(true, false);
    const inverse = skeleton.bones[k].matrixWorld.clone().invert();
    for (const point of points) {
      own.copy(point).applyMatrix4(inverse);
      own.y -= MathUtils.clamp(own.y, -length, 0);
      depth = Math.max(depth, radius - own.length());
    }
  }
  return depth;
}
