import { reportError, type Space, statePer } from '@tessera-ecs/core/internal';
import { type Gpu, track } from '../device/gpu.ts';
import { compileKernel, type Kernel } from '../device/kernel.ts';
import { blameSource } from '../wgsl/blame.ts';
import type { Recipe } from './recipe/recipe.ts';
import { generateShader, type Shader } from './shader/shader.ts';

/** A recipe compiled for one device and one kind of space. */
export interface Build {
  shader: Shader;
  kernel: Kernel;
  /** Resolves with whether it compiled. If not, the error has been reported. */
  compiled: Promise<boolean>;
  hasFailed: boolean;
  /** Whether a run has succeeded. Until then it runs apart from the rest of the frame. */
  isProven?: boolean;
  /** The inputs of the run that failed. It stays stopped until one of them is swapped. */
  stoppedBy?: object[];
}

const buildsOf = statePer((_: Gpu) => statePer((_: Recipe) => new Map<Space, Build>()));

export function buildOf(gpu: Gpu, recipe: Recipe, space: Space): Build {
  const builds = buildsOf(gpu)(recipe);
  const build = builds.get(space) ?? compile(gpu, recipe, space);
  builds.set(space, build);
  return build;
}

function compile(gpu: Gpu, recipe: Recipe, space: Space): Build {
  const { device } = gpu;
  const shader = generateShader(recipe, space, device.limits);
  device.pushErrorScope('internal');
  device.pushErrorScope('validation');
  const kernel = compileKernel(device, shader.source);
  const compiled = Promise.all([device.popErrorScope(), device.popErrorScope()]).then(async ([invalid, internal]) => {
    const error = invalid ?? internal;
    if (!error) return true;
    build.hasFailed = true;
    const { messages } = await kernel.module.getCompilationInfo();
    reportError(gpu.world, new Error(`${recipe.label} does not compile${blameSource(shader.lines, messages, error)}`));
    return false;
  });
  const build: Build = { shader, kernel, compiled, hasFailed: false };
  track(gpu, compiled);
  return build;
}
