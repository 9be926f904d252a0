import { expect, test } from 'vitest';
import { BLACK, BLUE, GREEN, openPixels, RED, WHITE } from './support.ts';

test("a stage reads three's texture as it loads, changes and moves to a new renderer", async () => {
  const { after } = await openPixels();
  const colorAfter = async (work) => (await after(work)).at(0, 0);
  const unloaded = await colorAfter(() => {
    addDot([0, 0]);
    drawSquares(dots, { color: 'color' });
    window.paint = new three.DataTexture(new Uint8Array([0, 0, 0, 0, 255, 0, 0, 255]), 2, 1);
    const wgsl = 'me.color = textureLoad(paint, vec2u(1, 0), 0).rgb;';
    const inputs = { paint: textureInput(demo.context.renderer, paint) };
    addStage(world, { name: 'dye', particles: dots, inputs, writes: ['color'], wgsl });
  });
  const loaded = await colorAfter(() => void Object.assign(paint, { needsUpdate: true }));
  const changed = await colorAfter(() => {
    paint.image.data.set([0, 255], 4);
    paint.needsUpdate = true;
  });
  const moved = await colorAfter(async ({ context } = demo) => {
    await context.renderer.dispose();
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    context.renderer = await new three.WebGPURenderer({ canvas: view, device }).init();
    attachRenderer(world, context.renderer);
    paint.image.data.set([0, 0, 255], 4);
  });
  expect([unloaded, loaded, changed, moved]).toEqual([BLACK, RED, GREEN, BLUE]);
});

test('a material shows a storage texture that cells paint, from afar and after a resize', async () => {
  const { after } = await openPixels();
  const picture = await after(() => {
    addDot([25, -25]);
    // Larger than it is drawn, so that a mipmap would be chosen.
    window.fog = new three.StorageTexture(256, 256);
    const grid = addGrid(world, addEntity(world), { size: [100, 100, 50], cellSize: 50 });
    addStage(world, {
      name: 'reveal',
      particles: createCells(world, grid, { attributes: {} }),
      grid,
      neighbors: { of: dots, radius: 9 },
      inputs: { fog: textureInput(demo.context.renderer, fog) },
      wgsl: `
        var seen = vec4f(1, 0, 0, 1);
        for (other in neighbors) { seen = vec4f(other.color, 1); }
        let side = i32(textureDimensions(fog).x / 2);
        for (var k = 0; k < side * side; k++) {
          textureStore(fog, cellOf(me.position).xy * side + vec2i(k % side, k / side), seen);
        }`,
    });
    drawScreen(three.TSL.texture(fog));
  });
  expect([picture.at(25, -25), picture.at(-25, 25)]).toEqual([WHITE, RED]);
  const resized = await after(() => {
    fog.setSize(8, 8);
    addDot([-25, 25], [0, 1, 0]);
  });
  expect([resized.at(25, -25), resized.at(-25, 25), resized.at(25, 25)]).toEqual([WHITE, GREEN, RED]);
});

test("each kind of three's textures gets a type that binds, and one that cannot be used says why", async () => {
  const { page } = await openPixels();
  const types = await page.evaluate(async ({ renderer } = demo.context) => {
    const loaded = (texture) => Object.assign(texture, { needsUpdate: true });
    const heights = Object.assign(new three.StorageTexture(), { format: three.RedFormat, type: three.FloatType });
    const target = new three.RenderTarget(2, 2, { depthTexture: new three.DepthTexture(2, 2) });
    const all = [
      [loaded(new three.DataTexture(new Uint32Array(1), 1, 1, three.RedIntegerFormat, three.UnsignedIntType))],
      [loaded(new three.Data3DTexture(new Uint8Array(8), 1, 1, 2))],
      [loaded(new three.DataArrayTexture(new Uint8Array(4), 1, 1, 1))],
      [new three.CubeTexture()],
      [target.texture],
      [target.depthTexture],
      [new three.StorageTexture(), { access: 'read' }],
      [heights, { access: 'read_write' }],
      [new three.Storage3DTexture(2, 2, 2)],
    ].map((args) => textureInput(renderer, ...args));
    addDot([0, 0]);
    for (const map of all) addStage(world, { name: map.type, particles: dots, inputs: { map }, wgsl: '_ = map;' });
    await demo.advance(1, 1);
    return all.map(({ type }) => type);
  });
  expect(types).toEqual([
    'texture_2d<u32>',
    'texture_3d<f32>',
    'texture_2d_array<f32>',
    'texture_cube<f32>',
    'texture_2d<f32>',
    'texture_depth_2d',
    'texture_2d<f32>',
    'texture_storage_2d<r32float, read_write>',
    'texture_storage_3d<rgba8unorm, write>',
  ]);

  await page.evaluate(() => {
    window.input = (...args) => textureInput(demo.context.renderer, ...args);
    window.stageWith = (map) => addStage(world, { name: 'map', particles: dots, inputs: { map }, wgsl: '' });
  });
  const refusal = (work) => expect(page.evaluate(work)).rejects;
  await refusal(() => input('fog.png')).toThrow(/"fog.png"\. Give one of three's/);
  await refusal(() => input(new three.Texture(), { access: 'write' })).toThrow(/Give a StorageTexture/);
  await refusal(() => input(new three.StorageTexture(), { access: 'read_write' })).toThrow(/rgba8unorm.*one channel/);
  await refusal(() => {
    const used = new three.StorageTexture(4, 4);
    demo.context.renderer.initTexture(used);
    input(used);
  }).toThrow(/Set generateMipmaps to false/);
  await refusal(() => stageWith(new three.Texture())).toThrow(/Give textureInput\(renderer, texture\)/);
  await refusal(() => {
    stageWith(input(new three.Texture())).inputs.map = input(new three.Texture());
  }).toThrow(/Give its `resource`/);
});
