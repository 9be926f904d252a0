import { checkChoice, checkOptions, show } from '@tessera-ecs/core/internal';
import type { Texture, WebGPURenderer } from 'three/webgpu';
import type { InputOptions } from '../stages/options.ts';
import { gpuTextureOf } from './backend.ts';
import { checkRenderer, successorOf } from './renderer.ts';

/** How a stage uses one of three's textures. */
export interface TextureInputOptions {
  /** Only a storage texture can be written. Default: `'write'` for one of those, and otherwise `'read'`. */
  access?: 'read' | 'write' | 'read_write';
}

const WHAT = 'textureInput';
const READ_WRITE_FORMATS = ['r32float', 'r32uint', 'r32sint'];

const isA = (texture: Texture, kind: string): boolean => Reflect.get(texture, `is${kind}Texture`) === true;

/**
 * Makes an entry for a stage's `inputs` of one of three's textures, with no copy. It follows the texture as it loads,
 * is updated or is resized.
 */
export function textureInput(
  renderer: WebGPURenderer,
  texture: Texture,
  options: TextureInputOptions = {},
): InputOptions {
  checkRenderer(WHAT, renderer);
  if (texture?.isTexture !== true) throw new Error(`${WHAT}: the texture is ${show(texture)}. Give one of three's.`);
  checkOptions(WHAT, options, ['access']);
  const usual = isA(texture, 'Storage') ? 'write' : 'read';
  const access = checkChoice(`${WHAT}: access`, options.access ?? usual, ['read', 'write', 'read_write']);
  if (access !== 'read' && usual === 'read') {
    throw new Error(`${WHAT}: access is "${access}", and a stage cannot write to this texture. Give a StorageTexture.`);
  }
  // three would not know when to make the smaller levels again, and a distant material would show them empty.
  if (usual === 'write' && !gpuTextureOf(renderer, texture)) texture.generateMipmaps = false;

  const current = (): GPUTexture => {
    const user = successorOf(renderer);
    user.initTexture(texture);
    return gpuTextureOf(user, texture) as GPUTexture;
  };
  return {
    type: access === 'read' ? sampledType(texture, current()) : storedType(texture, current(), access),
    get resource() {
      return current();
    },
  };
}

function shapeOf(texture: Texture, { dimension, depthOrArrayLayers }: GPUTexture): string {
  if (isA(texture, 'Cube')) return 'cube';
  if (dimension === '3d') return '3d';
  return depthOrArrayLayers > 1 || isA(texture, 'Array') || isA(texture, 'DataArray') ? '2d_array' : '2d';
}

function sampledType(texture: Texture, made: GPUTexture): string {
  if (made.sampleCount > 1)
    throw new Error(`${WHAT}: the texture is multisampled. Give one from a target that is not.`);
  if (made.format.startsWith('depth')) return `texture_depth_${shapeOf(texture, made)}`;
  const scalar = made.format.endsWith('uint') ? 'u32' : made.format.endsWith('sint') ? 'i32' : 'f32';
  return `texture_${shapeOf(texture, made)}<${scalar}>`;
}

function storedType(texture: Texture, made: GPUTexture, access: string): string {
  if (made.mipLevelCount > 1) {
    throw new Error(
      `${WHAT}: a stage cannot fill the texture's mipmaps. Set generateMipmaps to false before its first use.`,
    );
  }
  if (access === 'read_write' && !READ_WRITE_FORMATS.includes(made.format)) {
    throw new Error(
      `${WHAT}: WebGPU cannot both read and write a texture of ${made.format}. ` +
        'Give it one channel of 32 bits, as with RedFormat and FloatType, or use two textures.',
    );
  }
  return `texture_storage_${shapeOf(texture, made)}<${made.format}, ${access}>`;
}
