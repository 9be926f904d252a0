import { addStage, onError } from 'tessera-ecs';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

/** One particle whose `log` takes a digit from each stage that runs. */
export function createLog(types = {}, world = createGpuWorld()) {
  const cloud = createCloud(world, [[0, 0, 0]], { log: 'u32', ...types });
  const errors = [];
  onError(world, (error) => errors.push(error.message));
  const add = (wgsl, options = {}) =>
    addStage(world, {
      name: 'test',
      particles: cloud.particles,
      writes: ['log', ...Object.keys(types)],
      wgsl,
      ...options,
    });
  const digit = (value, options) => add(`me.log = me.log * 10u + ${value}u;`, options);
  const reset = add('me.log = 0u;');
  const valueAfterFrame = async (name = 'log') => {
    await runFrames(world).catch(() => {});
    return cloud.values(name)[0];
  };
  return { world, cloud, errors, add, digit, reset, valueAfterFrame };
}
