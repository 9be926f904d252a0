import type { Picture } from './pictures.ts';

/** Rounds toward zero, and flushes what is too small for a normal half float. */
function toHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const [sign, size] = [value < 0 ? 0x8000 : 0, Math.abs(value)];
  if (size < 2 ** -14) return sign;
  if (size > 65_504) return sign | 0x7c00;
  const exponent = Math.floor(Math.log2(size));
  return sign | ((exponent + 15) << 10) | ((size / 2 ** exponent - 1) * 1024);
}

function fromHalf(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

const HALVES = Float32Array.from({ length: 65_536 }, (_, bits) => fromHalf(bits));

/** Pictures are always RGBA. The swap is its own inverse, so it serves both ways. */
const swapIfBgra = (data: Picture['data'], format: GPUTextureFormat): Picture['data'] =>
  format.startsWith('bgra') ? Float32Array.from(data, (value, at) => (at % 2 ? value : data[at ^ 2])) : data;

function bytesOf(data: Picture['data'], format: GPUTextureFormat) {
  if (format === 'rgba32float') return Float32Array.from(data);
  if (format === 'rgba16float') return Uint16Array.from(data, toHalf);
  return Uint8Array.from(swapIfBgra(data, format));
}

export function createSource(
  device: GPUDevice,
  { width, height, data }: Picture,
  format: GPUTextureFormat,
): GPUTexture {
  const texture = device.createTexture({
    size: [width, height],
    format,
    viewFormats: format.endsWith('8unorm') ? [`${format}-srgb` as GPUTextureFormat] : [],
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  const bytes = bytesOf(data, format);
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: bytes.byteLength / height }, [width, height]);
  return texture;
}

export const createTarget = (device: GPUDevice, { width, height }: Omit<Picture, 'data'>, format: GPUTextureFormat) =>
  device.createTexture({
    size: [width, height],
    format,
    usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC,
  });

/** Reads `rgba8unorm`, `bgra8unorm` or `rgba16float`. */
export async function readTexture(device: GPUDevice, texture: GPUTexture, mipLevel = 0): Promise<Picture> {
  const [width, height] = [texture.width >> mipLevel, texture.height >> mipLevel];
  const channelBytes = texture.format === 'rgba16float' ? 2 : 1;
  const bytesPerRow = Math.ceil((width * 4 * channelBytes) / 256) * 256;
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture, mipLevel }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const stored = new (channelBytes === 2 ? Uint16Array : Uint8Array)(buffer.getMappedRange());
  const values = channelBytes === 2 ? HALVES : undefined;
  const data = new Float32Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width * 4; x++) {
      const bits = stored[(y * bytesPerRow) / channelBytes + x];
      data[y * width * 4 + x] = values ? values[bits] : bits;
    }
  }
  buffer.destroy();
  return { width, height, data: swapIfBgra(data, texture.format) };
}

/** `stored` is WGSL for the depth at `x`, `y` and `sample`. */
export function createDepth(
  device: GPUDevice,
  { width, height }: Omit<Picture, 'data'>,
  stored: string,
  format: GPUTextureFormat = 'depth32float',
  sampleCount = 1,
): GPUTexture {
  const module = device.createShaderModule({
    code: /* wgsl */ `
      @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
      }
      @fragment fn depth(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> @builtin(frag_depth) f32 {
        let x = u32(at.x);
        let y = u32(at.y);
        return ${stored};
      }`,
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const texture = device.createTexture({ size: [width, height], format, sampleCount, usage });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [],
    depthStencilAttachment: {
      view: texture.createView(),
      depthLoadOp: 'load',
      depthStoreOp: 'store',
      stencilReadOnly: true,
    },
  });
  pass.setPipeline(
    device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [] },
      depthStencil: { format, depthWriteEnabled: true, depthCompare: 'always' },
      multisample: { count: sampleCount },
    }),
  );
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return texture;
}
