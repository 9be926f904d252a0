import { WebGPUSinglePassDownsampler } from 'webgpu-spd';
import { device } from './harness.ts';

export type Recorder = (encoder: GPUCommandEncoder) => void;

function eachPixel(source: GPUTexture, target: GPUTexture, body: string): Recorder {
  const code = /* wgsl */ `
    @group(0) @binding(0) var source: texture_2d<f32>;
    @group(0) @binding(1) var output: texture_storage_2d<rgba16float, write>;
    @compute @workgroup_size(16, 16) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const group = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [source, target].map((texture, binding) => ({ binding, resource: texture.createView() })),
  });
  return (encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.ceil(source.width / 16), Math.ceil(source.height / 16));
    pass.end();
  };
}

export const plainCopy = (source: GPUTexture, target: GPUTexture): Recorder =>
  eachPixel(source, target, 'textureStore(output, id.xy, textureLoad(source, id.xy, 0));');

/** The usual way to write a mosaic: every pixel adds up its own block. */
export const perPixelLoop = (source: GPUTexture, target: GPUTexture, size: number): Recorder =>
  eachPixel(
    source,
    target,
    /* wgsl */ `
    var sum = vec4f();
    var count = 0.0;
    for (var y = 0u; y < ${size}; y++) {
      for (var x = 0u; x < ${size}; x++) {
        let pixel = id.xy / ${size} * ${size} + vec2u(x, y);
        if (all(pixel < vec2u(${source.width}, ${source.height}))) {
          sum += textureLoad(source, pixel, 0);
          count += 1.0;
        }
      }
    }
    textureStore(output, id.xy, sum / count);`,
  );

/** Only the means, with no mask and no full-size output. `mipLevel` of `means` holds those of blocks of `size`. */
export function downsample(
  source: GPUTexture,
  size: number,
): { record: Recorder; means: GPUTexture; mipLevel: number } {
  const levels = Math.log2(size);
  const means = device.createTexture({
    size: [source.width / 2, source.height / 2],
    format: source.format,
    mipLevelCount: levels,
    usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC,
  });
  // Its count of levels includes the source.
  const prepared = new WebGPUSinglePassDownsampler().preparePass(device, source, {
    target: means,
    numMips: levels + 1,
  });
  return { record: (encoder) => prepared?.encode(encoder.beginComputePass()).end(), means, mipLevel: levels - 1 };
}
