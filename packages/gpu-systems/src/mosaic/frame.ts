import {
  checkChoice,
  checkFlag,
  checkNumber,
  checkOptions,
  checkVector,
  show,
  statePer,
} from '@tessera-ecs/core/internal';
import type { DepthKind } from './depth.wgsl.ts';

/** One picture to cover, and the camera that drew it. All the textures have one size. */
export interface MosaicFrame {
  /** Any colour format that a shader reads as floats, with `TEXTURE_BINDING`. */
  source: GPUTexture;
  /** Another texture, `rgba16float`, `rgba8unorm` or `bgra8unorm`, with `STORAGE_BINDING`. All of it is written. */
  target: GPUTexture;
  /** From world space to the camera's, column-major. */
  view: ArrayLike<number>;
  /** Column-major, into WebGPU's clip space. It may be orthographic, off-centre, reversed or endless. */
  projection: ArrayLike<number>;
  /** The scene's depth, multisampled or not, with `TEXTURE_BINDING`. Whatever it has in front is left alone. */
  depth?: GPUTexture;
  /** Says that `depth` holds log(z / near) / log(far / near), as three's logarithmic depth buffer does. */
  logarithmicDepth?: boolean;
  /** One of the source's `viewFormats` to read it through, such as `rgba8unorm-srgb` to average in linear light. */
  sourceFormat?: GPUTextureFormat;
  /** The frame's pixels to a CSS pixel, for `unit: 'css'`. Default: 1. */
  pixelRatio?: number;
  /** Widens every outline by this many pixels, for a source that an earlier filter has spread. Default: 0. */
  margin?: number;
  /**
   * `[x, y, width, height]` in pixels from the top left, as `setViewport` got them when the scene was drawn.
   * The rest of the picture is passed through. Default: all of it.
   */
  viewport?: ArrayLike<number>;
}

export const TEXTURE_USAGE = { TEXTURE_BINDING: 4, STORAGE_BINDING: 8 };

const WHAT = 'The mosaic pass';
const OPTIONS = [
  'source',
  'target',
  'view',
  'projection',
  'depth',
  'logarithmicDepth',
  'sourceFormat',
  'pixelRatio',
  'margin',
  'viewport',
];
export const WIDEST_MARGIN = 16;
const LARGEST_VIEWPORT = 2 ** 20;
const TARGET_FORMATS = ['rgba16float', 'rgba8unorm', 'bgra8unorm'];

function checkTexture(name: string, texture: GPUTexture, usage: keyof typeof TEXTURE_USAGE, like: GPUTexture): void {
  if (typeof texture?.createView !== 'function') {
    throw new Error(`${WHAT}: ${name} is ${show(texture)}. Give a GPUTexture, not a view of one.`);
  }
  if (!(texture.usage & TEXTURE_USAGE[usage])) {
    throw new Error(`${WHAT}: ${name} lacks GPUTextureUsage.${usage}. Add it to the usage in createTexture.`);
  }
  if (texture.dimension !== '2d' || texture.depthOrArrayLayers !== 1) {
    throw new Error(`${WHAT}: ${name} is not a 2D texture with one layer. Give each view a texture of its own.`);
  }
  if (texture.width !== like.width || texture.height !== like.height) {
    throw new Error(
      `${WHAT}: ${name} is ${texture.width} × ${texture.height}, and source is ${like.width} × ${like.height}. ` +
        'Give textures of one size.',
    );
  }
}

function checkMatrix(name: string, matrix: ArrayLike<number>): void {
  if (matrix?.length === 16 && Array.from(matrix).every((item) => typeof item === 'number')) return;
  throw new Error(`${WHAT}: ${name} is ${show(matrix)}. Give 16 numbers, column by column.`);
}

function checkViewport(viewport: unknown): void {
  const numbers = checkVector(`${WHAT}: viewport`, viewport, 4);
  if (numbers[2] >= 1 && numbers[3] >= 1 && numbers.every((number) => Math.abs(number) <= LARGEST_VIEWPORT)) return;
  throw new Error(
    `${WHAT}: viewport is ${show(numbers)}. Give [x, y, width, height] in pixels, at least 1 × 1 and each within ${LARGEST_VIEWPORT}.`,
  );
}

export function checkMargin(what: string, margin = 0): void {
  checkNumber(`${what}: margin`, margin, 'whole');
  if (margin > WIDEST_MARGIN) throw new Error(`${what}: margin is ${margin}. Give at most ${WIDEST_MARGIN} pixels.`);
}

export function checkFrame(frame: MosaicFrame): void {
  checkOptions(WHAT, frame, OPTIONS);
  const { source, target, depth, sourceFormat } = frame;
  checkTexture('source', source, 'TEXTURE_BINDING', source);
  checkTexture('target', target, 'STORAGE_BINDING', source);
  if (source === target) throw new Error(`${WHAT}: source and target are one texture. Give two.`);
  if (source.sampleCount > 1) throw new Error(`${WHAT}: source is multisampled. Give the texture it resolves to.`);
  if (/int$|^depth|^stencil/.test(source.format)) {
    throw new Error(`${WHAT}: source is ${source.format}. Give a colour format such as rgba16float or rgba8unorm.`);
  }
  checkChoice(`${WHAT}: the format of target`, target.format, TARGET_FORMATS);
  if (sourceFormat !== undefined) {
    const plain = source.format.replace('-srgb', '');
    checkChoice(`${WHAT}: sourceFormat`, sourceFormat, plain.endsWith('a8unorm') ? [plain, `${plain}-srgb`] : [plain]);
  }
  if (depth !== undefined) {
    checkTexture('depth', depth, 'TEXTURE_BINDING', source);
    if (!depth.format.startsWith('depth')) {
      throw new Error(`${WHAT}: depth is ${depth.format}. Give a depth format such as depth24plus or depth32float.`);
    }
  }
  checkMatrix('view', frame.view);
  checkMatrix('projection', frame.projection);
  checkNumber(`${WHAT}: pixelRatio`, frame.pixelRatio ?? 1, 'positive');
  checkMargin(WHAT, frame.margin);
  checkFlag(`${WHAT}: logarithmicDepth`, frame.logarithmicDepth ?? false);
  if (frame.viewport !== undefined) checkViewport(frame.viewport);
}

export const viewportOf = ({ viewport, source }: MosaicFrame): number[] =>
  viewport ? Array.from(viewport) : [0, 0, source.width, source.height];

/** The low and the high corner of the pixels that the scene may have reached. Undefined if that is all of them. */
export function clipOf(frame: MosaicFrame): number[] | undefined {
  const [x, y, width, height] = viewportOf(frame);
  const { source, margin = 0 } = frame;
  const [left, top] = [x, y].map((low) => Math.floor(low) - margin);
  const [right, bottom] = [x + width, y + height].map((high) => Math.ceil(high) + margin);
  return left > 0 || top > 0 || right < source.width || bottom < source.height ? [left, top, right, bottom] : undefined;
}

export const depthKindOf = ({ depth }: MosaicFrame): DepthKind =>
  depth ? (depth.sampleCount > 1 ? 'multisampled' : 'single') : 'none';

const viewsOf = /* @__PURE__ */ statePer((_: GPUTexture) => new Map<string, GPUTextureView>());

/** The texture's first mip level. The view is made once, so that its bind groups are too. */
export function viewOf(
  texture: GPUTexture,
  usage: keyof typeof TEXTURE_USAGE,
  format: GPUTextureFormat = texture.format,
): GPUTextureView {
  const key = `${usage} ${format}`;
  let view = viewsOf(texture).get(key);
  if (!view) {
    const part: GPUTextureViewDescriptor = format.startsWith('depth') ? { aspect: 'depth-only' } : { format };
    view = texture.createView({ ...part, usage: TEXTURE_USAGE[usage], mipLevelCount: 1 });
    viewsOf(texture).set(key, view);
  }
  return view;
}
