import { addEntity } from 'bitecs';
import { addGrid, addStage, printStage } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud } from '../support/cloud.ts';
import { requestAdapter } from '../support/dawn.ts';
import { createGpuWorld } from '../support/device.ts';
import { findPackedBitcasts } from '../support/metal.ts';
import { expectNoUncapturedError } from '../support/uncaptured.ts';

const shaderWith = (expression) => /* wgsl */ `
  struct Ball { center: vec3f, radius: f32, spin: vec3<f32>, marks: array<u32, 2>, axis: vec3f, tilt: vec2f, last: vec3f, }
  fn bits(ball: Ball) -> vec3u { let held = ball.center; return ${expression}; }`;

test.each([
  'bitcast<vec3u>(ball.center)',
  'bitcast<vec3<u32>>(ball.spin)',
  'bitcast<vec3u>(-(ball.center))',
  'bitcast<vec3u>(vec3(ball.center))',
  'bitcast<vec3u>(select(ball.center, ball.spin, true))',
])('%s is found to cast a packed vector', (expression) => {
  expect(findPackedBitcasts(shaderWith(expression))).toEqual([expression]);
});

test.each([
  'bitcast<vec3u>(held)',
  'bitcast<vec3u>(ball.center.xyz)',
  'bitcast<vec3u>(ball.axis)',
  'bitcast<vec3u>(ball.last)',
  'vec3u(bitcast<u32>(ball.center[0]))',
])('%s casts no packed vector', (expression) => {
  expect(findPackedBitcasts(shaderWith(expression))).toEqual([]);
});

test('compiling such a cast on any device fails the test that does it', async () => {
  const device = await (await requestAdapter()).requestDevice();
  device.createShaderModule({ label: 'ball', code: shaderWith('bitcast<vec3u>(ball.center)') });
  expect(expectNoUncapturedError).toThrow('Metal would refuse bitcast<vec3u>(ball.center) in "ball"');
});

test.each([
  ['a box', { size: [4, 4, 4] }],
  ['a sparse box', { size: [400, 400, 400] }],
  ['a periodic box', { size: [4, 4, 4], periodic: true }],
  ['an endless grid', {}],
])("a search in %s has none, and would with its window's centre", (_, options) => {
  const world = createGpuWorld();
  const stage = addStage(world, {
    name: 'look',
    particles: createCloud(world, [[0, 0, 0]]).particles,
    grid: addGrid(world, addEntity(world), { cellSize: 1, ...options }),
    neighbors: { radius: 1 },
    wgsl: 'for (other in neighbors) {}',
  });
  const code = printStage(world, stage);
  expect(findPackedBitcasts(code)).toEqual([]);
  const cast = 'bitcast<vec3u>(window.center)';
  expect(findPackedBitcasts(code.replace('bitcast<vec3u>(center)', cast))).toEqual([cast]);
});
