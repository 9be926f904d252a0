import { createPool, disposeWorld, spawnParticles } from 'tessera-ecs';
import { attachRenderer, createParticleSprites, type ParticleSpritesOptions } from 'tessera-ecs/three';
import { instancedBufferAttribute, texture } from 'three/tsl';
import {
  AdditiveBlending,
  DataTexture,
  InstancedBufferAttribute,
  LinearFilter,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  RenderTarget,
  Scene,
  Sprite,
  SpriteNodeMaterial,
  WebGPURenderer,
} from 'three/webgpu';
import { createLabWorld, meanOf, runFrame } from './lab.ts';
import { timeQueued } from './queued.ts';

export interface SpritePlan {
  count: number;
  /** That of the picture, which is 16:9. */
  height: number;
  /** How many pictures each time is the mean of. */
  repeats: number;
}

/** Sprites about two pixels wide at 1080p, in random order, so that it is their number that counts. */
function createCloud(count: number) {
  MathUtils.seededRandom(1);
  const numbers = (each: number, least: number, most: number) =>
    new Float32Array(count * each).map(() => MathUtils.lerp(least, most, MathUtils.seededRandom()));
  return { position: numbers(3, -0.5, 0.5), size: numbers(1, 0.002, 0.004), color: numbers(4, 0.3, 0.7) };
}

function createImage(): DataTexture {
  const image = new DataTexture(
    Uint8Array.of(...[255, 160, 160, 255].flatMap((alpha) => [255, 255, 255, alpha])),
    2,
    2,
  );
  return Object.assign(image, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

/** As three's example of instanced sprites has them. */
function createThreeSprites({ position, size, color }: ReturnType<typeof createCloud>, map: DataTexture): Sprite {
  const each = <Type extends string>(values: Float32Array) =>
    instancedBufferAttribute<Type>(new InstancedBufferAttribute(values, values.length / size.length));
  const material = new SpriteNodeMaterial({ blending: AdditiveBlending, depthWrite: false });
  material.positionNode = each<'vec3'>(position);
  material.scaleNode = each<'float'>(size);
  material.colorNode = each<'vec4'>(color).mul(texture(map));
  // Its type does not know of node materials.
  return Object.assign(new Sprite(material as never), { count: size.length, frustumCulled: false });
}

/** A corner that rounds the other way may change a pixel here and there. */
function checkAlike(ours: ArrayLike<number>, theirs: ArrayLike<number>): void {
  let [light, gap] = [0, 0];
  for (let at = 0; at < theirs.length; at++) {
    light += theirs[at];
    gap += Math.abs(ours[at] - theirs[at]);
  }
  if (!(gap < 0.02 * light)) throw new Error(`The sprites differ from three's own by ${gap}, of ${light} in all.`);
}

/** The GPU's milliseconds for a picture of some sprites, by who draws them and how, and for their sort alone. */
export async function timeSprites(
  device: GPUDevice,
  { count = 2 ** 20, height = 1080, repeats = 10 }: Partial<SpritePlan> = {},
  heat: () => Promise<void> = async () => {},
): Promise<[way: string, milliseconds: number][]> {
  const [world, cloud, map] = [createLabWorld(device), createCloud(count), createImage()];
  const { onuncapturederror } = device;
  const renderer = await new WebGPURenderer({ device }).init();
  Object.assign(device, { onuncapturederror });
  renderer.onDeviceLost = () => {};
  const [target, dot] = [new RenderTarget((height * 16) / 9, height), new RenderTarget(1, 1)];
  const camera = new PerspectiveCamera(50, 16 / 9, 0.1, 10);

  /** From another side each time, so that no order can be used again. All go through the same sides. */
  function painterOf(object: Object3D, to = target): () => void {
    const scene = new Scene().add(object);
    let pictures = 0;
    return () => {
      camera.position.setFromCylindricalCoords(1.6, (pictures++ % repeats) * 0.01, 0.2);
      camera.lookAt(0, 0, 0);
      renderer.setRenderTarget(to);
      renderer.render(scene, camera);
    };
  }

  function pixelsOf(object: Object3D): Promise<ArrayLike<number>> {
    painterOf(object)();
    return renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height);
  }

  try {
    attachRenderer(world, renderer);
    const pool = createPool(world, { capacity: count, attributes: { position: 'vec3f', size: 'f32', color: 'vec4f' } });
    spawnParticles(world, pool, cloud);
    await runFrame(world);
    const create = (look: ParticleSpritesOptions<never>) => createParticleSprites(world, pool, { map, ...look });
    const [theirs, added, blended] = [createThreeSprites(cloud, map), create({ blending: 'additive' }), create({})];
    const reference = await pixelsOf(theirs);
    for (const ours of [added, create({ blending: 'additive', sort: true })])
      checkAlike(await pixelsOf(ours), reference);

    const load = painterOf(theirs);
    async function time(paint: () => void): Promise<number> {
      await heat();
      return timeQueued(device, paint, load, repeats);
    }
    // By turns, so that a change of the GPU's clock falls on both.
    const [ofTheirs, ofOurs]: number[][] = [[], []];
    while (ofOurs.length < Math.min(repeats, 3)) {
      ofTheirs.push(await time(load));
      ofOurs.push(await time(painterOf(added)));
    }
    const times: [string, number][] = [
      ["three's, additive", meanOf(ofTheirs)],
      ['additive', meanOf(ofOurs)],
      ['blended, with the sort', await time(painterOf(blended))],
    ];
    // With a count of 0 three skips the draw, and what is left is the sort and an empty pass.
    return [...times, ['the sort alone', await time(painterOf(Object.assign(blended, { count: 0 }), dot))]];
  } finally {
    disposeWorld(world);
    await renderer.dispose();
  }
}
