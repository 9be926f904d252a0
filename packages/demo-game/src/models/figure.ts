import { attribute, userData } from 'three/tsl';
import {
  type AnimationAction,
  AnimationMixer,
  Color,
  MeshStandardNodeMaterial,
  type Node,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three/webgpu';
import { createBones } from './figure-bones.ts';
import { CLIPS } from './figure-clips.ts';
import { createFigureGeometry, DYES, type Dye } from './figure-geometry.ts';

export { WALK_SPEED } from './figure-clips.ts';

/** The sphere that holds the whole head, as a socket on the bone `Head` and a radius. */
export const HEAD = { offset: [0, 0.2, 0], radius: 0.27 };

export interface Figure {
  /** 1.75 m tall, standing on its origin and facing +z. figure-bones.ts names its bones. */
  object: SkinnedMesh;
  /** Fades over to a looping clip. A figure starts with `stand`. */
  play(clip: keyof typeof CLIPS): void;
  update(delta: number): void;
}

// The lengths share no factor, so that neighbouring variants differ in everything and repeat late.
const PALETTES: Record<Dye, string[]> = {
  skin: ['#f2bd96', '#a96c45', '#ffd9bd', '#70452c', '#d79a6b'],
  hair: ['#6b3a1e', '#1d1719', '#e3b04b', '#b4451f'],
  shirt: ['#ff6b57', '#2ec4b6', '#ffc53d', '#7d6bff', '#4aa8ff', '#ff7ab8', '#7ccf5a'],
  trousers: ['#2f4a7d', '#3b3f4d', '#8a6a4a'],
};

const FADE_SECONDS = 0.25;

// One geometry and one material serve every figure: each mesh carries its colours in its `userData`.
const geometry = createFigureGeometry();
const material = new MeshStandardNodeMaterial({ roughness: 0.7 });
const { x, y, z, w } = attribute('dye', 'vec4');
material.colorNode = [x, y, z, w].reduce<Node<'vec3'>>(
  (sum, share, k) => sum.add(share.mul(userData(DYES[k], 'color') as unknown as Node<'vec3'>)),
  attribute('paint', 'vec3'),
);

/** `variant` is any whole number from 0, and picks the colours. */
export function createFigure(variant = 0): Figure {
  const bones = createBones();
  const object = new SkinnedMesh(geometry, material).add(bones[0]);
  object.updateMatrixWorld();
  object.bind(new Skeleton(bones));
  object.castShadow = true;
  // It holds every pose, and saves three from skinning each vertex on the CPU to find one.
  object.boundingSphere = new Sphere(new Vector3(0, 0.9, 0), 1.1);
  for (const dye of DYES) object.userData[dye] = new Color(PALETTES[dye][variant % PALETTES[dye].length]);

  const mixer = new AnimationMixer(object);
  let playing: AnimationAction = mixer.clipAction(CLIPS.stand).play();
  return {
    object,
    play(clip) {
      const next = mixer.clipAction(CLIPS[clip]);
      if (next !== playing) playing = next.reset().play().crossFadeFrom(playing, FADE_SECONDS);
    },
    update: (delta) => void mixer.update(delta),
  };
}
