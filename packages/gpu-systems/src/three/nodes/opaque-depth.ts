import {
  DepthTexture,
  type FramebufferTexture,
  type Material,
  type Mesh,
  type Object3D,
  type RenderTarget,
  type Texture,
  type WebGPURenderer,
} from 'three/webgpu';
import { gpuTextureOf } from '../backend.ts';
import { feignsDepth, ignoresDepth, isGlass } from './materials.ts';

/** A bundle is replayed without a word of its draws, and last of all. */
function hasDoubtfulBundle(object: Object3D, isBundled = false): boolean {
  if (!object.visible) return false;
  if (isBundled) {
    const materials = [(object as Partial<Mesh>).material ?? []].flat();
    if (materials.some((each) => isGlass(each) || ignoresDepth(each) || feignsDepth(each))) return true;
  }
  const bundles = isBundled || 'isBundleGroup' in object;
  return object.children.some((child) => hasDoubtfulBundle(child, bundles));
}

/** A copy ends three's pass and begins another, which samples that are not stored do not outlive. */
const survivesCopy = (target: RenderTarget): boolean =>
  target.samples < 2 || !Object.entries(target).some(([name, value]) => name.startsWith('storeMultisampled') && !value);

/**
 * The depth of what is opaque. three draws that first, so the depth is copied just before the first draw that
 * would spoil it. The scene is drawn as ever, and one with no such draw needs no copy.
 */
export class OpaqueDepth {
  /** Of the last render. Undefined if it cannot be had, and then nothing occludes. */
  texture?: Texture;
  #renderer: WebGPURenderer;
  #target?: RenderTarget;
  #copy?: { texture: DepthTexture; of?: GPUTexture };
  #canCopy = false;

  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer;
  }

  /** Whether the render's own depth will not do. */
  get isSpoilt(): boolean {
    return this.texture !== this.#target?.depthTexture;
  }

  /** `continues` says that the render goes on with the depth of the one before. */
  begin(scene: Object3D, target: RenderTarget, continues: boolean): void {
    const { minDepth = 0, maxDepth = 1 } = target.viewport as { minDepth?: number; maxDepth?: number };
    const isUsable = !(continues && this.isSpoilt) && minDepth === 0 && maxDepth === 1 && !hasDoubtfulBundle(scene);
    this.texture = (isUsable && target.depthTexture) || undefined;
    this.#target = target;
    this.#canCopy = survivesCopy(target);
  }

  beforeDraw(material: Material): void {
    if (!this.isSpoilt && isGlass(material)) this.texture = this.#canCopy ? this.#takeCopy() : undefined;
  }

  afterDraw(object: Object3D, material: Material): void {
    if (!this.isSpoilt && isGlass(material)) this.texture = undefined;
    // Its query stays open until the next draw, and a pass cannot end meanwhile.
    if ('occlusionTest' in object && object.occlusionTest) this.#canCopy = false;
  }

  dispose(): void {
    this.#copy?.texture.dispose();
    this.#copy = undefined;
  }

  #takeCopy(): Texture {
    const depth = this.texture as DepthTexture;
    const of = gpuTextureOf(this.#renderer, depth);
    if (!this.#copy || this.#copy.of !== of) {
      this.dispose();
      const { width, height } = this.#target as RenderTarget;
      const { type, format } = depth;
      this.#copy = { of, texture: Object.assign(new DepthTexture(width, height, type), { format, name: 'mosaic' }) };
    }
    // three's types leave out that it copies depth too.
    this.#renderer.copyFramebufferToTexture(this.#copy.texture as Texture as FramebufferTexture);
    return this.#copy.texture;
  }
}
