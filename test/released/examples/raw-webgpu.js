// Both halves with no renderer but your own: a ring of points, and a mosaic over part of it.
import { addEntity, createWorld } from 'bitecs';
import {
  addEmitter,
  addMosaic,
  addStage,
  attachDevice,
  createMosaicPass,
  createPool,
  emitBurst,
  setDelta,
  setPose,
  tesseraSystem,
} from 'tessera-ecs';

const COUNT = 20_000;
const SIZE = 256;
const { STORAGE_BINDING, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;

const adapter = await navigator.gpu.requestAdapter();
const canvas = document.body.appendChild(
  Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }),
);
const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
if (!adapter) throw new Error('This needs WebGPU.');
const device = await adapter.requestDevice();
context.configure({ device, format: 'rgba8unorm', usage: STORAGE_BINDING | RENDER_ATTACHMENT });

const world = createWorld();
attachDevice(world, device);
const stars = createPool(world, { capacity: COUNT, attributes: { position: 'vec2f' } });
const wgsl = /* wgsl */ `me.position = normalize(me.position) * mix(0.4, 0.9, random());`;
emitBurst(world, addEmitter(world, addEntity(world), { particles: stars, shape: { sphere: 1 }, wgsl }), COUNT);

// A stage hands its results to your renderer by writing them to a buffer of yours.
const vertices = device.createBuffer({ size: COUNT * 8, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX });
addStage(world, {
  name: 'orbit',
  particles: stars,
  writes: ['position'],
  inputs: { vertices: { resource: vertices, type: 'array<vec2f>', access: 'read_write' } },
  wgsl: /* wgsl */ `
    let angle = 0.2 * time.delta / length(me.position);
    me.position = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * me.position;
    vertices[me.index] = me.position;
  `,
});

const module = device.createShaderModule({
  code: /* wgsl */ `
    @vertex fn place(@location(0) point: vec2f) -> @builtin(position) vec4f { return vec4f(point, 0.5, 1); }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1); }
  `,
});
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: {
    module,
    buffers: [{ arrayStride: 8, attributes: [{ format: 'float32x2', offset: 0, shaderLocation: 0 }] }],
  },
  fragment: { module, targets: [{ format: 'rgba8unorm' }] },
  primitive: { topology: 'point-list' },
});
const picture = device.createTexture({
  size: [SIZE, SIZE],
  format: 'rgba8unorm',
  usage: TEXTURE_BINDING | RENDER_ATTACHMENT,
});

const secret = addMosaic(world, addEntity(world), { radius: 0.3, block: 16 });
setPose(world, secret, { position: [0.6, 0, 0.5] });
const mosaicPass = createMosaicPass(world);
// The points are in clip space already, so the camera does nothing.
const view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const projection = view;

setDelta(world, 1 / 60);
requestAnimationFrame(function frame() {
  tesseraSystem(world);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: picture.createView(), loadOp: 'clear', clearValue: [0, 0, 0, 1], storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, vertices);
  pass.draw(COUNT);
  pass.end();
  mosaicPass.encode(encoder, { source: picture, target: context.getCurrentTexture(), view, projection });
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(frame);
});
